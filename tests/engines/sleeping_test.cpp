// The packed engine under every kind of rule and on every kind of board: what it skips must make no
// difference, and it must skip what is quiet.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <random>
#include <string>

#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"
#include "support/instruction_sets.h"
#include "twins.h"

namespace petri {
namespace {

// One for each kernel. All of them settle, and most send out spaceships first.
constexpr std::array settling_rules{"B3/S23",      "B36/S125",  "B3/S2-i34q", "B2-a/S12",
                                    "B2/S34H",     "B3/S023V",  "23/3/3",     "23-a/3/19",
                                    "LifeHistory", "LifeSuper", "WireWorld",  "B0123478/S01234678"};

constexpr std::array board_kinds{"T{},{}",  "P{},{}",    "T{}+7,{}",  "T{},{}-40", "K{}*,{}",
                                 "K{},{}*", "K{}*+1,{}", "K{},{}*+1", "C{},{}",    "S{}",
                                 "T{},0",   "T0,{}",     "P{},0",     "P0,{}"};

std::string board_of_kind(const char* kind, CellSize size) {
  return fmt::format(fmt::runtime(kind), size.width, size.height);
}

TEST(Sleeping, BurstsAreExactAcrossEveryKindOfEdge) {
  // The last three are not the same when turned, or only when mirrored left to right.
  for (const char* rule :
       {"B3/S23", "B2ei3-k4qz5y6c7e/S01c2-n4w5a8", "345/2/4", "B03/S23", "B2/S34H", "W30", "W22"}) {
    for (const char* kind : board_kinds) {
      for (const CellSize size : {CellSize{6, 5}, {150, 22}, {70, 118}}) {
        const std::string name = fmt::format("{}:{}", rule, board_of_kind(kind, size));
        SCOPED_TRACE(name);
        const Twins twins(soup_world(name));
        for (const int generations : {16, 19}) twins.expect_equal_after(generations);
      }
    }
  }
}

TEST(Sleeping, BusyTilesAreExactOnTwistedBoardsAndOnAnyNumberOfThreads) {
  for (const char* name :
       {"B3/S23:K1030*+1,1000", "B3/S23:S1003", "B3/S23:C512,1000", "B3/S23:T512,300+77",
        "B3/S23:K512*,300", "B2-a/S12:T1001,1030", "2/13/21:P1025,999", "LifeHistory:C1000,300"}) {
    SCOPED_TRACE(name);
    Twins(soup_world(name), 3).expect_equal_after(35);
  }
}

TEST(Sleeping, EveryKernelIsExactInBurstsOfEveryLength) {
  for (const char* rule :
       {"B02/S3H", "B013/S24V", "B02ak3/S1e4", "/2/3", "34/2/5H", "12/1/9V", "2/13/129", "23/3/256",
        "12/2-a/4", "B2/S34HHistory", "B03/S23History", "B13/S012VSuper", "Langtons-Ant"}) {
    for_each_instruction_set([&](const std::string& instruction_set) {
      SCOPED_TRACE(instruction_set + " " + rule);
      const Twins twins(soup_world(std::string(rule) + ":P75,67"));
      for (const int generations : {1, 2, 3, 8, 15, 16}) twins.expect_equal_after(generations);
    });
  }
}

TEST(Sleeping, RandomEditsAndStepsAreExactForEveryRuleAndBoard) {
  for (unsigned seed = 0; seed < 7 * settling_rules.size(); ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::int64_t limit) { return static_cast<int>(random() % limit); };
    const std::string name = fmt::format(
        "{}:{}", settling_rules[seed % settling_rules.size()],
        board_of_kind(board_kinds[below(board_kinds.size())], {130 + below(70), 130 + below(70)}));
    SCOPED_TRACE(testing::Message() << name << ", seed " << seed);
    const World world = empty_world(name);
    const Twins twins(world);
    int generations = 16;
    for (int turn = 0; turn < 16 && !HasFailure(); ++turn) {
      const CellRect area =
          CellRect{below(200) - 110, below(200) - 110, 1 + below(40), 1 + below(40)}.intersected(
              world.topology.rect());
      const Pattern cells = soup_of_all_states(world.rule, area, random());
      const std::array edits{Edit{.cleared = area}, Edit{.erased = cells},  Edit{.added = cells},
                             Edit{.added = cells},  Edit{.toggled = cells}, Edit{}};
      twins.edit(edits[below(edits.size())]);
      if (below(4) == 0) generations = std::array{1, 2, 3, 7, 16, 17, 34, 48, 53}[below(9)];
      for (int again = below(3); again >= 0; --again) twins.expect_equal_after(generations);
    }
  }
}

TEST(Sleeping, LongRunsAreExactWhereFourTilesMeet) {
  for (const char* rule : settling_rules) {
    SCOPED_TRACE(rule);
    World world = empty_world(rule);
    world.cells = soup_of_all_states(world.rule, {-70, -50, 130, 110}, 3);
    const Twins twins(world, 2);
    for (const int generations : {100, 1501, 64}) twins.expect_equal_after(generations);
  }
}

TEST(Sleeping, StillLifesSleepUnderEveryRuleOnEveryBoard) {
  PatternBuilder blocks;
  for (int at = 0; at < 200; ++at)
    blocks.set_run({at / 2 % 10 * 9 - 50, at / 20 * 9 + at % 2 - 50}, 2);
  const Pattern cells = blocks.build();
  for (const char* rule :
       {"B3/S23", "B3/S2-i34q", "B4/S23H", "B3/S2V", "23/3/3", "LifeHistory", "LifeSuper",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
        "Langtons-Ant"}) {
    for (const char* kind : board_kinds) {
      World world = empty_world(fmt::format("{}:{}", rule, board_of_kind(kind, {200, 150})));
      world.cells = cells;
      const auto engine = make_engine(world, {&packed_engine});
      world.generation = BigCount::power_of_two(100) + 1;
      engine->advance(world.generation, {});
      expect_holds(*engine, world);
    }
  }
}

TEST(Sleeping, ALongRunFindsTheBurstsInWhichPeriodThreeSleeps) {
  const Pattern caterer = picture("..#/#...####/#...#/#/...#/.##");
  World world;
  for (int at = 0; at < 25; ++at)
    world.cells = blended(world.cells, caterer.translated({at % 5 * 37, at / 5 * 41}), Blend::Or);
  const auto engine = make_engine(world, {&packed_engine});
  engine->advance(BigCount::power_of_two(100), {});
  EXPECT_EQ(engine->snapshot().cells, expected_after(world, 1).cells);
}

TEST(Sleeping, AnOscillatorThatThrowsSparksIntoAnEmptyTileIsExact) {
  // Each phase and place of an oscillator beside the edge, so that some throw sparks across it.
  World oscillator{.cells = picture("##########")};
  for (int phase = 0; phase < 15; ++phase, oscillator = expected_after(oscillator, 1)) {
    for (int gap = 0; gap < 6; ++gap) {
      SCOPED_TRACE(testing::Message() << phase << " " << gap);
      const Twins twins({.cells = oscillator.cells.translated({100, gap})});
      for (const int generations : {64, 4, 4, 4, 60, 10, 10, 10, 10})
        twins.expect_equal_after(generations);
    }
  }
}

TEST(Sleeping, SuperKeepsItsLabelsBesideCellsThatHaveNone) {
  World world = empty_world("LifeSuper:T300,400");
  world.cells = blended(Soup(0.37, 1).pattern(world.topology.rect()),
                        soup_of_all_states(world.rule, {0, 0, 20, 20}, 2), Blend::Or);
  Twins(world).expect_equal_after(50);
}

TEST(Sleeping, ABusyFleetLeavesNoTilesBehind) {
  PatternBuilder fleet;
  for (int at = 0; at < 900; ++at) {
    south_east_glider().for_each_cell([&](CellPoint cell, std::uint8_t) {
      fleet.set(cell + CellPoint{at % 30 * 9, at / 30 * 9});
    });
  }
  const auto engine = make_engine({.cells = fleet.build()}, {&packed_engine});
  engine->advance(40 * tile, {});
  EXPECT_LE(engine->load().cells, 6 * tile * tile);
}

TEST(Sleeping, AStripEndsWhereTheCoordinatesDo) {
  for (const std::int64_t x : {-max_coordinate, max_coordinate - 299}) {
    World world = empty_world("B3/S23:P0,300");
    world.cells = Soup(0.37, 1).pattern({0, -150, 300, 300}).translated({x, 0});
    const auto engine = make_engine(world, {&packed_engine});
    EXPECT_THAT(error_from([&] { engine->advance(1, {}); }), testing::HasSubstr("range"));
    expect_holds(*engine, world);
  }
}

TEST(Sleeping, AWatchedPlaceThatIsQuietIsNotComputed) {
  PatternBuilder dominoes;
  for (int at = 0; at < 400; ++at) dominoes.set_run({at % 20 * 21, at / 20 * 19}, 2);
  for (const int step : {1, 16, 17, 100}) {
    const Twins twins({.rule = Rule::parse("B2-a/S12"), .cells = dominoes.build()});
    for (int turn = 0; turn < 5; ++turn) twins.expect_equal_after(step);
    EXPECT_EQ(twins.packed->load().awake_cells, 0) << step;
  }
}

}  // namespace
}  // namespace petri
