#include "session/document.h"

#include <gmock/gmock.h>

#include "life/pattern_ops.h"
#include "session/boards.h"
#include "support/errors.h"
#include "support/printing.h"

namespace petri {
namespace {

using testing::HasSubstr;

TEST(Document, CellsCutOffComeBackIfTheBoardGrowsBeforeTheNextGeneration) {
  Document document(soup_board({41, 30}));
  const World whole = document.snapshot();
  document.set_topology(Topology::torus({20, 20}));
  document.set_topology(Topology::torus({9, 25}));
  EXPECT_EQ(document.snapshot().cells, cropped(whole.cells, CellRect::centred({9, 25})));
  document.set_topology(whole.topology);
  EXPECT_EQ(document.snapshot(), whole);
}

TEST(Document, CellsCutOffAreGoneAfterAGeneration) {
  Document document(soup_board({40, 30}));
  document.set_topology(Topology::torus({20, 20}));
  document.advance(1);
  const Pattern kept = document.snapshot().cells;
  document.set_topology(Topology::torus({40, 30}));
  EXPECT_EQ(document.snapshot().cells, kept);
}

TEST(Document, ABoardBecomesThePlaneAndBack) {
  Document document(soup_board({30, 20}));
  document.advance(3);
  const World before = document.snapshot();
  document.set_topology(Topology::plane());
  EXPECT_EQ(document.snapshot().cells, before.cells);
  document.set_topology(before.topology);
  EXPECT_EQ(document.snapshot(), before);
}

TEST(Document, AFarPatternOnThePlaneIsCentredOnItsNewBoard) {
  Document document(board_of(glider_rows));
  document.advance(4000);
  document.set_topology(Topology::torus({10, 10}));
  EXPECT_EQ(document.snapshot().cells, picture(glider_rows).moved_to({-1, -1}));
}

TEST(Document, ANewRuleDropsTheStatesThatItLacks) {
  NewBoard board = board_of("123");
  board.world.rule = Rule::parse("/2/4");
  Document document(board);
  document.set_rule(Rule::parse("/2/3"));
  EXPECT_EQ(document.snapshot().cells, picture("12"));
}

TEST(Document, FailuresKeepTheBoard) {
  Document document(soup_board({30, 20}), {.type = &packed_engine, .workers = Workers(1)});
  const World before = document.snapshot();
  const Checkpoint stop([](double) { return false; });
  EXPECT_THAT(error_from([&] { document.set_rule(Rule::parse("Bugs")); }), HasSubstr("packed"));
  EXPECT_EQ(error_from([&] {
              document.set_topology(Topology::torus({5, 5}), false, stop);
            }),
            "cancelled");
  EXPECT_EQ(document.snapshot(), before);
  EXPECT_TRUE(document.cut_off().empty());
}

TEST(Document, AMoveThatRunsOutOfMemoryKeepsTheCellsThatItLifted) {
  Document document(
      board_of(glider_rows),
      {.type = &packed_engine, .workers = Workers(1), .memory_budget_bytes = 8 << 20});
  PatternBuilder scattered;
  for (std::int64_t at = 1; at < 2000; ++at) scattered.set({at << 14, 0});
  EXPECT_THROW(document.edit({.cleared = {0, 0, 3, 3}, .added = scattered.build()}), MemoryError);
  EXPECT_EQ(document.snapshot().cells, picture(glider_rows));
}

TEST(Document, AnUntouchedSoupIsKeptAsItsRecipe) {
  Document document(soup_board({300, 200}, 7));
  document.set_rule(Rule::parse("HighLife"));
  EXPECT_EQ(document.state().board.world.cells, Soup(0.37, 7));
  EXPECT_EQ(Document(document.state()).snapshot(), document.snapshot());

  document.advance(1);
  Document restored(document.state());
  EXPECT_EQ(restored.snapshot(), document.snapshot());
  EXPECT_EQ(restored.facts().seed, 7);
}

TEST(Document, TheSizeOfASnapshotIsKnownBeforehand) {
  Document document(soup_board({1024, 1024}));
  const double expected = document.engine().snapshot_bytes();
  EXPECT_NEAR(document.snapshot().cells.memory_bytes() / expected, 1, 0.25);
}

TEST(Document, ACopyAcrossTheSeamsIsInOnePiece) {
  Document document(board_of("", Topology::torus({10, 10})));
  const Pattern over_the_corner = picture(glider_rows).moved_to({4, 3});
  document.edit({.added = over_the_corner});
  EXPECT_EQ(copy_across_seams(document.engine(), over_the_corner.bounds()), over_the_corner);
}

}  // namespace
}  // namespace petri
