// What a change of size does to the cells at the seams of a torus.

#include <gtest/gtest.h>

#include "life/pattern_ops.h"
#include "session/boards.h"
#include "session/session.h"
#include "support/printing.h"
#include "support/reference.h"

namespace petri {
namespace {

constexpr std::string_view gun_rows =
    "........................#.........../......................#.#.........../"
    "............##......##............##/...........#...#....##............##/"
    "##........#.....#...##............../##........#...#.##....#.#.........../"
    "..........#.....#.......#.........../...........#...#..................../"
    "............##......................";

Session fitted_torus(CellSize size, const Pattern& cells, const Rule& rule = {}) {
  const Topology torus = Topology::torus(size);
  return {{.world = {rule, torus, 0, wrapped(cells, torus)}, .facts = {.fits_window = true}},
          {},
          {.budget_bytes = 1 << 24, .clock = [now = 0.0]() mutable { return now += 1; }}};
}

Pattern block_with_corner(CellPoint corner) {
  return picture("##/##").moved_to(corner);
}

// Whether the board holds just this object, wherever that may be, seams included.
bool holds_only(const World& world, const Pattern& object) {
  CellPoint anchor;
  object.for_each_cell([&](CellPoint cell, std::uint8_t) { anchor = cell; });
  bool is_found = false;
  world.cells.for_each_cell([&](CellPoint cell, std::uint8_t) {
    is_found = is_found || wrapped(object.translated(cell - anchor), world.topology) == world.cells;
  });
  return is_found;
}

TEST(Seam, AGliderAcrossItFliesOnAfterAnyRefit) {
  const Pattern glider = picture(glider_rows);
  for (const CellPoint corner : {CellPoint{18, 0}, {0, 14}, {19, 13}}) {
    for (const CellSize size : {CellSize{41, 31}, {60, 50}, {39, 28}, {12, 9}, {70, 11}}) {
      Session session = fitted_torus({40, 30}, glider.moved_to(corner));
      session.refit(size);
      session.advance(8);
      const World world = session.document().snapshot();
      EXPECT_EQ(world.topology.size, size);
      EXPECT_TRUE(holds_only(world, glider)) << corner.x << ", to " << size.width;
    }
  }
}

TEST(Seam, AGunStaysWholeEvenIfTheSeamRunsThroughItsEmptyColumns) {
  const Pattern gun = picture(gun_rows);
  for (const std::int64_t width : {42, 100}) {
    for (std::int64_t inside = 1; inside < 36; ++inside) {
      Session session = fitted_torus({width, 60}, gun.moved_to({width / 2 - inside, -20}));
      session.refit({width + 7, 60});
      EXPECT_TRUE(holds_only(session.document().snapshot(), gun)) << width << ", " << inside;
    }
  }
}

TEST(Seam, WhatLiesAcrossItReachesAnyOtherBoardWhole) {
  const Pattern glider = picture(glider_rows);
  for (const Topology& topology : {Topology::torus({20, 50}), Topology::dead_edges({41, 12}),
                                   Topology::plane(), Topology::torus({0, 20})}) {
    Session session = fitted_torus({40, 30}, glider.moved_to({18, 14}));
    session.change(Reshape{topology});
    EXPECT_TRUE(holds_only(session.document().snapshot(), glider)) << topology.suffix();
    EXPECT_TRUE(session.document().cut_off().empty());
  }
}

TEST(Seam, ATubeIsOpenedWhereItIsEmptyToo) {
  Document document(board_of("", Topology::torus({0, 20})));
  document.edit({.added = blended(picture("##").moved_to({500, 9}),
                                  picture("##").moved_to({500, -10}), Blend::Or)});
  document.set_topology(Topology::torus({0, 31}));
  EXPECT_EQ(document.snapshot().cells.bounds().size(), (CellSize{2, 2}));
}

TEST(Seam, TheFullerSideOfTheCutKeepsItsPlaces) {
  const Pattern still = blended(block_with_corner({10, 0}), block_with_corner({19, 5}), Blend::Or);
  Session session = fitted_torus({40, 30}, still);
  session.refit({60, 30});
  EXPECT_EQ(session.document().snapshot().cells, still);
}

TEST(Seam, CellsThatOnlyLieNearItKeepTheirPlaces) {
  const Pattern blocks =
      blended(block_with_corner({-19, -14}), block_with_corner({17, -14}), Blend::Or);
  Session session = fitted_torus({40, 30}, blocks);
  session.refit({30, 50});
  EXPECT_EQ(session.document().snapshot(), (World{{}, Topology::torus({40, 50}), 0, blocks}));
  session.refit({60, 50});
  EXPECT_EQ(session.document().snapshot().cells, blocks);
}

TEST(Seam, ABoardWithNoEmptyLinesKeepsItsPlacesAndDoesNotShrink) {
  const Pattern soup = Soup(0.5, 1).pattern(CellRect::centred({40, 30}));
  Session session = fitted_torus({40, 30}, soup);
  session.refit({50, 20});
  EXPECT_EQ(session.document().snapshot(), (World{{}, Topology::torus({50, 30}), 0, soup}));
}

TEST(Seam, ARuleOfLongerReachNeedsAWiderGap) {
  const Pattern pair = picture("#....#").moved_to({17, 0});
  Session session = fitted_torus({40, 30}, pair, Rule::parse("R3,C0,M0,S0..9,B9..9,NM"));
  session.refit({11, 30});
  EXPECT_EQ(session.document().topology().size.width, 40);
  session.refit({12, 30});
  EXPECT_EQ(session.document().topology().size.width, 12);
  EXPECT_TRUE(holds_only(session.document().snapshot(), pair));
}

TEST(Seam, AnObjectThatWasCutOffComesBackWhole) {
  const Pattern row = picture("##..##..##..##..##..##/##..##..##..##..##..##").moved_to({9, 0});
  for (const std::int64_t width : {40, 55}) {
    Session session = fitted_torus({40, 30}, row.translated({2, 0}));
    session.change(Reshape{Topology::torus({10, 30})});
    EXPECT_FALSE(session.document().cut_off().empty());
    session.change(Reshape{Topology::torus({width, 30})});
    EXPECT_TRUE(holds_only(session.document().snapshot(), row)) << width;
  }
}

TEST(Seam, UndoRedoAndRewindAreExact) {
  const Pattern glider = picture(glider_rows);
  Session session = fitted_torus({40, 30}, glider.moved_to({18, 13}));
  const World before = session.document().snapshot();
  session.advance(3);
  session.refit({25, 44});
  const World refitted = session.document().snapshot();
  session.advance(5);
  session.undo();
  EXPECT_EQ(session.document().snapshot(), before);
  session.redo();
  EXPECT_EQ(session.document().snapshot(), reference_advance(refitted, 5));

  ASSERT_NE(session.document().at_last_edit(), nullptr);
  const World kept = *session.document().at_last_edit();
  session.rewind();
  EXPECT_EQ(session.document().snapshot(), kept);
  EXPECT_EQ(kept.topology, refitted.topology);
  EXPECT_TRUE(holds_only(kept, glider));
}

TEST(Seam, ShrinkingTakesTheSpaceFromWhereThereIsSomeToSpare) {
  const Pattern blinker = picture("###");
  const Pattern pair = blended(blinker.moved_to({-33, 0}), blinker.moved_to({30, 0}), Blend::Or);
  for (const std::int64_t width : {66, 67}) {
    Session session = fitted_torus({80, 60}, pair);
    session.refit({width, 60});
    session.advance(20);
    const World world = session.document().snapshot();
    EXPECT_EQ(world.topology.size.width, width);
    EXPECT_TRUE(holds_only(world, blended(blinker, blinker.translated({17, 0}), Blend::Or)));
  }
}

TEST(Seam, WithNoSpaceToSpareOnlyACropShrinksTheBoard) {
  // Upright blinkers, three columns apart. Two columns apart they would touch as they turn.
  const Pattern row = picture("#...#...#/#...#...#/#...#...#").moved_to({-4, 0});
  for (const std::int64_t turned : {0, 5}) {
    Session session = fitted_torus({12, 30}, row.translated({turned, 0}));
    const World before = session.document().snapshot();
    session.refit({11, 30});
    EXPECT_EQ(session.document().snapshot(), before) << turned;
    session.change(Reshape{Topology::torus({11, 30})});
    EXPECT_EQ(session.document().topology().size.width, 11);
  }
}

TEST(Seam, WhatLiesAcrossItReachesDeadEdgesOfTheSameSizeWhole) {
  const Pattern glider = picture(glider_rows);
  Session session = fitted_torus({40, 30}, glider.moved_to({18, 14}));
  session.change(Reshape{Topology::dead_edges({40, 30})});
  const Pattern cells = session.document().snapshot().cells;
  EXPECT_EQ(cells.moved_to({}), glider.moved_to({}));
}

}  // namespace
}  // namespace petri
