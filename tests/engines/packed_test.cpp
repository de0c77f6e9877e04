// What is particular to the packed engine: tile edges, sleep, and bursts.

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "engine_suite.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/instruction_sets.h"
#include "support/reference.h"
#include "twins.h"

namespace petri {
namespace {

TEST(Packed, SoupsAreExactAtSizesAroundTileEdges) {
  for (const char* board :
       {"B3/S23:T991,993", "B3/S23:T993,992", "B3/S23:P992,1007", "B3/S23:T1009,200",
        "B3/S23:P1985,70", "B3/S23:T40,1990", "B3/S23:T512,512", "B3/S23:T768,1100",
        "B3/S23:P512,300", "B36/S23:T1000,100", "B3678/S34678:P600,1000", "B0124/S13:T1030,130",
        "B25/S0478:P1030,130"}) {
    World world = empty_world(board);
    world.cells = Soup(0.37, 5).pattern(world.topology.rect());
    for_each_instruction_set([&](const std::string& name) {
      SCOPED_TRACE(name + " " + board);
      const Twins twins(world, 3);
      for (const int generations : {1, 35}) twins.expect_equal_after(generations);
    });
  }
}

TEST(Packed, NarrowLastTilesTradeHalosWithTheirNeighbours) {
  // They end on a patch, one cell past it, one cell short of it, and within the first.
  for (const std::int64_t extra : {128, 129, 111, 5}) {
    SCOPED_TRACE(extra);
    World world{.topology = Topology::torus({tile + extra, tile})};
    world.cells = Soup(0.37, 6).pattern(world.topology.rect());
    for_each_instruction_set([&](const std::string& name) {
      SCOPED_TRACE(name);
      Twins(world).expect_equal_after(2 * packed::max_burst);
    });
  }
}

TEST(Packed, BoardsOfEveryWidthAreExactHoweverTheyAreCutIntoBands) {
  for (std::int64_t width = packed::patch_side; width <= tile; width += packed::patch_side) {
    // Most numbers of bands divide the first height, and none divides the second.
    for (const Topology& board : {Topology::torus({width, 120}), Topology::torus({width, 202}),
                                  Topology::torus({width - 3, 120}),
                                  Topology::dead_edges({width - width / 16 % 16, 121})}) {
      SCOPED_TRACE(testing::Message() << board.size.width << "x" << board.size.height);
      const World world{.topology = board, .cells = Soup(0.37, width).pattern(board.rect())};
      const World expected = advanced(world, packed::max_burst, {&byte_engine});
      for_each_instruction_set([&](const std::string& name) {
        SCOPED_TRACE(name);
        const auto engine = make_engine(world, {&packed_engine});
        engine->advance(packed::max_burst, {});
        expect_holds(*engine, expected);
      });
    }
  }
}

TEST(Packed, ABusyRectangleLeavesTheSleepersAroundItAlone) {
  PatternBuilder blocks;
  for (int at = 0; at < 80 * 40; ++at) {
    for (int row = 0; row < 2; ++row) blocks.set_run({at % 80 * 13, at / 80 * 11 + row}, 2);
  }
  const World world{.cells = blocks.build()};
  for (const CellRect& area :
       {CellRect{70, 50, 130, 300}, CellRect{333, 90, 540, 200}, CellRect{600, -20, 500, 250}}) {
    for_each_instruction_set([&](const std::string& name) {
      SCOPED_TRACE(testing::Message() << name << " " << area.x);
      const Twins twins(world);
      twins.expect_equal_after(3 * packed::max_burst);
      twins.edit({.added = Soup(0.37, 8).pattern(area)});
      twins.expect_equal_after(3 * packed::max_burst);
    });
  }
}

TEST(Packed, BurstsOfEveryLengthAreExactWhereverTheChunksEnd) {
  for (const char* board : {"B3/S23:T512,110", "B3/S23:P200,240", "B0124/S13:T230,12"}) {
    World world = empty_world(board);
    world.cells = Soup(0.37, 7).pattern(world.topology.rect());
    for_each_instruction_set([&](const std::string& name) {
      for (int generations = 1; generations <= packed::max_burst; ++generations) {
        SCOPED_TRACE(name + " " + board + " " + std::to_string(generations));
        Twins(world).expect_equal_after(generations);
      }
    });
  }
}

TEST(Packed, EveryCircuitIsRightOnEveryThreeByThreeSquare) {
  PatternBuilder squares;
  for (int square = 0; square < 512; ++square) {
    for (int bit = 0; bit < 9; ++bit) {
      // Copies at odd and even places meet both halves of a circuit.
      const CellPoint cell{square % 32 * 4 + bit % 3, square / 32 * 4 + bit / 3};
      for (int copy = 0; copy < 4 && (square >> bit & 1) != 0; ++copy) {
        squares.set(cell + CellPoint{copy % 2 * 129, copy / 2 * 65});
      }
    }
  }
  const Pattern cells = squares.build();
  for (const char* rule : {"Life", "HighLife", "Day & Night", "B1357/S02468", "B2468/S1357"}) {
    const World world{.rule = Rule::parse(rule), .cells = cells};
    const World expected = reference_advance(world, 1);
    for_each_instruction_set([&](const std::string&) {
      const auto engine = make_engine(world, {&packed_engine});
      engine->advance(1, {});
      expect_holds(*engine, expected);
    });
  }
}

TEST(Packed, GlidersCrossSleepingTilesAndSeamsAndWakeWhatTheyHit) {
  for (const char* board : {"B3/S23", "B3/S23:T997,1001", "B3/S23:T1100,60", "B3/S23:P1000,1100"}) {
    SCOPED_TRACE(board);
    World world = empty_world(board);
    const CellPoint corner =
        world.topology.is_bounded() ? world.topology.rect().corner() : CellPoint{};
    const CellPoint crossing = corner + CellPoint{tile, tile};
    const Twins twins(world);
    Pattern glider = south_east_glider().translated({-70, -68});
    for (int turn = 0; turn < 4; ++turn, glider = turned_clockwise(glider)) {
      twins.edit({.added = glider.translated(crossing + CellPoint{turn * 7, 0})});
    }
    twins.edit({.added = picture("###....##/.......##").translated(crossing + CellPoint{20, 24})});
    for (const int generations : {160, 160, 1, 2, 97, 320}) twins.expect_equal_after(generations);
  }
}

TEST(Packed, RandomEditsAndStepsNearTileCornersAreExact) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto below = [&](std::int64_t limit) { return static_cast<int>(random() % limit); };
    const CellSize size{tile - 20 + below(70), tile - 20 + below(70)};
    const std::array boards{Topology::torus(size), Topology::dead_edges(size), Topology::plane()};
    const World world{.topology = boards[seed % 3]};
    const CellPoint origin = seed % 3 == 2 ? CellPoint{} : world.topology.rect().corner();
    const Twins twins(world, 1 + below(2));
    int generations = 1;
    for (int turn = 0; turn < 30; ++turn) {
      const CellRect area{origin.x + tile - 90 + below(120), origin.y + tile - 90 + below(120),
                          1 + below(30), 1 + below(30)};
      const Pattern cells = Soup(0.4, random()).pattern(area);
      const std::array edits{Edit{.cleared = area},
                             Edit{.erased = cells},
                             Edit{.added = cells},
                             Edit{.toggled = cells},
                             Edit{},
                             Edit{}};
      twins.edit(edits[below(edits.size())]);
      // Equal steps let things fall asleep.
      if (below(4) == 0) generations = std::array{1, 2, 3, 7, 16, 17, 34, 48, 53}[below(9)];
      twins.expect_equal_after(generations);
    }
  }
}

TEST(Packed, ACellDrawnIntoSleepingSpaceDiesAndStaysDead) {
  const Pattern block = picture("##/##");
  const auto engine = make_engine({.cells = block}, {&packed_engine});
  for (int step = 0; step < 4; ++step) engine->advance(1, {});
  engine->paste(picture("#").translated({300, 300}), Blend::Or);
  for (int step = 0; step < 4; ++step) {
    engine->advance(1, {});
    EXPECT_EQ(engine->snapshot().cells, block);
  }
}

TEST(Packed, AnInterruptedBurstResumesOrYieldsToAnEdit) {
  World world = empty_world("B3/S23:T7000,7000");
  const auto steady = make_engine(world, Soup(0.37, 1), {&packed_engine});
  const auto stopped = make_engine(world, Soup(0.37, 1), {&packed_engine});
  const Checkpoint stop([](double) { return false; });
  stopped->advance(16, stop);
  ASSERT_EQ(stopped->generation(), 0);
  EXPECT_EQ(stopped->stats().population, steady->stats().population);
  for (Engine* engine : {steady.get(), stopped.get()}) engine->clear({-3500, -3500, 100, 100});
  while (stopped->generation() < 32) stopped->advance(BigCount(32) - stopped->generation(), stop);
  steady->advance(32, {});
  EXPECT_EQ(stopped->snapshot(), steady->snapshot());
}

TEST(Packed, ASettledBoardReachesAnyGenerationAtOnce) {
  World world = empty_world("B3/S23:T5000,5000");
  world.cells = picture("###....##/.......##");
  const auto engine = make_engine(world, {&packed_engine});
  engine->advance(BigCount::power_of_two(100) + 1, {});
  EXPECT_EQ(engine->generation(), BigCount::power_of_two(100) + 1);
  EXPECT_EQ(engine->snapshot().cells, reference_advance(world, 1).cells);
}

TEST(Packed, AGliderOnAHugeTorusCostsOnlyItsOwnTiles) {
  World world = empty_world("B3/S23:T65536,65536");
  world.cells = south_east_glider();
  const auto engine = make_engine(world, {&packed_engine});
  engine->advance(4 * 65536, {});
  EXPECT_EQ(engine->snapshot().cells, world.cells);
  EXPECT_LT(engine->stats().memory_bytes, 4 << 20);
}

TEST(Packed, GrowthPastTheBudgetStopsAtAWholeGeneration) {
  const World world{.rule = Rule::parse("Seeds"), .cells = picture("##/.#/#.")};
  const auto engine = make_engine(world, {&packed_engine, Workers(), 1 << 20});
  EXPECT_THAT(error_from([&] { engine->advance(1'000'000, {}); }), testing::HasSubstr("1.0 MiB"));
  const auto unlimited = make_engine(world, {&packed_engine});
  unlimited->advance(engine->generation(), {});
  EXPECT_GT(engine->generation(), 100);
  EXPECT_EQ(engine->snapshot(), unlimited->snapshot());
}

TEST(Packed, ASoupOnAStripTakesOnlyThePagesOfItsRows) {
  const World world = empty_world("B3/S23:T100000,3");
  const auto engine = make_engine(world, Soup(0.37, 1), {&packed_engine, Workers(), 3 << 20});
  const auto byte = make_engine(world, Soup(0.37, 1), {&byte_engine});
  for (Engine* each : {engine.get(), byte.get()}) each->advance(20, {});
  expect_holds(*engine, byte->snapshot());
}

TEST(Packed, PastesUseTheMemoryOfEarlierOnesAgain) {
  const Pattern cells = Soup(0.002, 1).pattern({0, 0, 4 * tile, 2 * tile});
  const auto engine = make_engine({.cells = cells}, {&packed_engine, Workers(), 3 << 20});
  // Over the same cells, and then where the tiles have been given back.
  engine->paste(cells, Blend::Or);
  engine->paste(cells, Blend::Xor);
  engine->paste(picture("##/##").translated({-500, -500}), Blend::Or);
  engine->advance(64, {});
  engine->paste(cells, Blend::Or);
  EXPECT_EQ(engine->stats().population, cells.population() + 4);
}

TEST(Packed, SamplesAcrossTilesAtEveryZoomAsThePatternDoes) {
  World world = empty_world("B3/S23:T2100,1050");
  world.cells = Soup(0.2, 3).pattern(world.topology.rect());
  const auto engine = make_engine(world, {&packed_engine, Workers(2)});
  for (int shrink = 0; shrink <= 12; ++shrink) {
    const int side = 1 << shrink;
    const CellPoint corner =
        world.topology.rect().corner() + CellPoint{-3 * side, 900 / side * side};
    const Viewport viewport{corner, 2200 / side + 5, 200 / side + 2, shrink};
    std::vector<std::uint8_t> expected(viewport.texel_count());
    std::vector<std::uint8_t> texels(viewport.texel_count(), 9);
    sample(world.cells, viewport, expected);
    engine->sample(viewport, texels);
    EXPECT_TRUE(texels == expected) << "at shrink " << shrink;
  }
}

TEST(Packed, TheDenseKernelRunsAnyBirthsAndSurvivals) {
  // Each of the gates that a rule may pick, on a soup that has every total.
  for (unsigned number = 0; number < 256; ++number) {
    const unsigned fates = (number * 37 % 64) << 2 | (number ^ (number * 37 % 64) << 2) << 8 |
                           (number * 11 % 16) << 16;
    std::string birth = "B";
    std::string survival = "/S";
    for (int total = 1; total <= 9; ++total) {
      if (total < 9 && (fates >> 2 * total & 1) != 0) birth += std::to_string(total);
      if ((fates >> 2 * total & 2) != 0) survival += std::to_string(total - 1);
    }
    World world = empty_world(birth.append(survival).append(":T512,32"));
    world.cells = Soup(0.5, number).pattern(world.topology.rect());
    for_each_instruction_set([&](const std::string& name) {
      SCOPED_TRACE(testing::Message() << name << " " << birth);
      Twins(world).expect_equal_after(1);
    });
  }
}

TEST(Packed, UnevenStepsLetStillLifesAndBlinkersSleep) {
  PatternBuilder blinkers;
  for (int at = 0; at < 400; ++at) blinkers.set_run({at % 20 * 21, at / 20 * 19}, 3);
  const Pattern cells =
      blended(blinkers.build(), south_east_glider().translated({500, 500}), Blend::Or);
  for (const int step : {17, 100, 33}) {
    const Twins twins({.cells = cells});
    for (int turn = 0; turn < 4; ++turn) twins.expect_equal_after(step);
    EXPECT_LE(twins.packed->load().awake_cells, 12 * 16 * 16) << step;
  }
}

TEST(Packed, UnevenStepsKeepOtherOscillatorsInPhase) {
  // Periods 3, 8 and 15, which two bursts of some lengths would take for still.
  const Pattern caterer = picture("..#/#...####/#...#/#/...#/.##");
  const Pattern figure_eight = picture("###/###/###/...###/...###/...###");
  const Pattern pentadecathlon = picture("##########");
  for (const char* board : {"B3/S23", "B3/S23:T333,301", "B3/S23:P333,301"}) {
    const Twins twins(empty_world(board));
    int place = -150;
    for (const Pattern& cells : {caterer, figure_eight, pentadecathlon, caterer, figure_eight}) {
      twins.edit({.added = cells.translated({place, place + 13})});
      place += 69;
    }
    for (const int step : {100, 100, 100, 50, 98, 66, 17, 17, 61, 47, 17, 32, 95, 16, 16, 16}) {
      SCOPED_TRACE(testing::Message() << board << " " << step);
      twins.expect_equal_after(step);
    }
  }
}

}  // namespace
}  // namespace petri
