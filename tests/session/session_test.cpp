#include "session/session.h"

#include <gtest/gtest.h>

#include "formats/pattern_file.h"
#include "session/boards.h"
#include "support/printing.h"
#include "support/reference.h"
#include "support/scratch_folder.h"

namespace petri {
namespace {

TEST(Session, KeepsNoPastUnlessItIsAskedTo) {
  Session session(board_of(glider_rows), {});
  session.advance(8);
  EXPECT_EQ(session.document().snapshot(),
            reference_advance(board_of(glider_rows).world.in_memory(), 8));
  EXPECT_FALSE(session.history().can_undo());
  EXPECT_EQ(session.history().memory_bytes(), 0);
  EXPECT_EQ(session.document().at_last_edit(), nullptr);
}

TEST(Session, TellsABoardThatDiedFromOneThatWasStopped) {
  Session dying(board_of("100/010/001"), {});
  EXPECT_FALSE(dying.advance(5));
  EXPECT_EQ(dying.document().generation(), 2);

  Session stopped(board_of(glider_rows, Topology::torus({64, 64})), {&byte_engine});
  EXPECT_TRUE(
      stopped.advance(BigCount::power_of_two(60), Checkpoint([](double) { return false; })));
}

TEST(Session, AChangeThatChangesNothingIsNothingToUndo) {
  Session session(board_of(glider_rows), {}, {.budget_bytes = 1 << 20});
  for (const Change& change : std::vector<Change>{Edit(), Rule(), Reshape(), PatternInfo()})
    EXPECT_FALSE(session.change(change));
  EXPECT_FALSE(session.history().can_undo());
  EXPECT_EQ(session.edit_count(), 0);
}

TEST(Session, SavesItsCellsUnderItsName) {
  const ScratchFolder folder;
  NewBoard board = board_of(glider_rows);
  board.facts.info.name = "Mine";
  Session session(board, {});
  session.advance(4);
  session.save_and_close(folder / "a.rle", 4);
  const LoadedPattern saved = load_pattern(folder / "a.rle");
  EXPECT_EQ(saved.world, reference_advance(board.world.in_memory(), 4));
  EXPECT_EQ(saved.info.name, "Mine");
}

}  // namespace
}  // namespace petri
