#include <fmt/format.h>

#include <string>

#include "engine_suite.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// Each cell takes after the one that is two to the left and two up, so everything flies.
constexpr std::string_view flying_rule = "R2,C0,S1,B1,N@800000";

Pattern patches_at(const Rule& rule, std::initializer_list<CellPoint> corners, CellSize size) {
  Pattern cells;
  std::uint64_t seed = 0;
  for (const CellPoint corner : corners)
    cells = blended(cells, soup_of_all_states(rule, CellRect::at(corner, size), ++seed), Blend::Or);
  return cells;
}

TEST_P(EngineSuite, SquaresAndDiamondsAreExactAtEveryKindOfRange) {
  // Counts pass a byte from range 8 for a square and 11 for a diamond, and changes from range 64.
  for (const int range : {2, 3, 5, 7, 8, 10, 11, 32, 63, 64}) {
    for (const char shape : {'M', 'N'}) {
      const int cells = shape == 'M' ? (2 * range + 1) * (2 * range + 1) : 2 * range * (range + 1);
      const int usual = cells * (range % 2 == 0 ? 37 : 32) / 100;
      const std::string rule =
          fmt::format("R{},C{},S{}-{},B{}-{}{},N{}", range, range % 2 == 0 ? 0 : 200, usual - 1,
                      cells - 1, usual / 2, usual, range % 3 == 0 ? ",1" : "", shape);
      expect_exact(soup_world(rule + (range < 32 ? ":T67,35" : ":T33,7")), {1, 1});
    }
  }
}

TEST_P(EngineSuite, AFullBoardHasTheLargestCountAtAnyRange) {
  for (const int range : {7, 8, 40, 63, 64}) {
    const int others = (2 * range + 1) * (2 * range + 1) - 1;
    World world = empty_world(fmt::format("R{},C0,S{},B1:T2100,130", range, others));
    if (!runs(world)) return;
    world.cells = Soup(1, 1).pattern(world.topology.rect());
    const auto engine = engine_for(world);
    engine->advance(2, {});
    EXPECT_EQ(engine->snapshot().cells, world.cells) << range;
  }
}

TEST_P(EngineSuite, ARangeRuleWakesWhatLiesBeyondEveryKindOfEdge) {
  for (const char* board : {":T270,140", ":P270,140", ":K270*,140", ":C270,140", ":S140",
                            ":T270+9,140", ":T0,140", ""}) {
    World world = empty_world(std::string(flying_rule) + board);
    world.cells =
        cropped(patches_at(world.rule, {{100, -20}, {-30, 40}, {105, 40}, {35, -9}}, {7, 6}),
                world.topology.rect());
    expect_exact(world, {13, 10, 17});
  }
}

TEST_P(EngineSuite, WhatARangeRuleLeavesStillSleepsUntilItIsEdited) {
  for (const char* rule : {"R2,C0,S11-24,B13-24", "R2,C3,S5-12,B6-7,NN", "R1,C0,S2-3,B3",
                           "R1,C0,S3-6,B4-5,NL", "R1,C0,S2-3,B0,3"}) {
    for (const char* board : {":T260,130", ""}) {
      World world = empty_world(std::string(rule) + board);
      if (!runs(world)) return;
      world.cells = patches_at(world.rule, {{-9, -7}, {118, 53}}, {12, 12});
      const auto engine = engine_for(world);
      for (const int generations : {23, 2, 1, 12}) {
        SCOPED_TRACE(testing::Message() << rule << board << " by " << generations);
        engine->advance(generations, {});
        world = expected_after(world, generations);
        expect_holds(*engine, world);
        const Pattern square = Soup(1, 1).pattern({generations - 8, -3, 6, 6});
        engine->paste(square, Blend::Xor);
        world.cells = blended(world.cells, square, Blend::Xor);
      }
    }
  }
}

TEST_P(EngineSuite, ARangeRuleKeepsEditsThatComeAmidAGeneration) {
  for (const char* board : {":T4200,4200", ""}) {
    World world = empty_world(std::string(flying_rule) + board);
    if (!runs(world)) return;
    PatternBuilder builder;
    for (int at = 0; at < 1600; ++at) builder.set({at % 40 * 100 - 2000, at / 40 * 100 - 2000}, 1);
    Pattern dots = builder.build();
    world.cells = dots.translated({20, 20});
    const auto engine = engine_for(world, 2);
    const auto catch_up = [&] {
      const auto flown =
          2 * static_cast<std::int64_t>((engine->generation() - world.generation).saturated());
      world.cells = world.cells.translated({flown, flown});
      world.generation = engine->generation();
      dots = dots.translated({flown, flown});
    };
    for (int round = 0; round < 4; ++round) {
      engine->advance(round, {});
      engine->advance(1, Checkpoint([calls = 0](double) mutable { return ++calls < 2; }));
      catch_up();
      engine->paste(dots, Blend::Xor);
      world.cells = blended(world.cells, dots, Blend::Xor);
    }
    engine->advance(10, {});
    catch_up();
    expect_holds(*engine, world);
  }
}

}  // namespace
}  // namespace petri
