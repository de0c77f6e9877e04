#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine_suite.h"
#include "engines/engine_suite.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/bgolly.h"
#include "support/errors.h"
#include "support/wide_rule.h"

namespace petri {
namespace {

// Four gliders that fly apart, from `gap` cells either side of `centre`.
Pattern parting_gliders(CellPoint centre, std::int64_t gap) {
  Pattern gliders;
  Pattern glider = south_east_glider().translated({gap, gap});
  for (int turn = 0; turn < 4; ++turn, glider = turned_clockwise(glider)) {
    gliders = blended(gliders, glider.translated(centre), Blend::Or);
  }
  return gliders;
}

Checkpoint stop_at_call(int calls) {
  return Checkpoint([calls](double) mutable { return --calls > 0; });
}

TEST_P(EngineSuite, TinyBoardsAreExact) {
  for (const char* rule : {"B3/S23:T", "B1357/S02468:T", "B1/S012:P"}) {
    for (int width = 1; width <= 4; ++width) {
      for (int height = 1; height <= 4; ++height) {
        World world = empty_world(fmt::format("{}{},{}", rule, width, height));
        world.cells = Soup(0.6, 4 * width + height).pattern(world.topology.rect());
        expect_exact(world, {1, 1, 3});
      }
    }
  }
}

TEST_P(EngineSuite, OddSizesAndSizesAroundVectorsAndTilesAreExact) {
  for (const char* size :
       {"1,131", "2,67", "131,1", "67,2", "15,17", "31,33", "32,5", "63,65", "64,64", "65,63",
        "127,9", "128,7", "129,6", "255,19", "19,257", "513,11", "11,511"}) {
    for (const char edges : {'T', 'P'}) {
      expect_exact(soup_world(fmt::format("B3/S23:{}{}", edges, size)), {1, 2, 17});
    }
  }
}

TEST_P(EngineSuite, EveryFamilyOfRulesIsExact) {
  for (const char* rule : {"B3/S23",      "B36/S23",      "B3678/S34678",
                           "B2/S",        "B1357/S02468", "B12345678/S012345678",
                           "B/S2",        "B03/S23",      "B0123478/S34678",
                           "B2/S34H",     "B02/S3H",      "B13/S012V",
                           "B013/S24V",   "B2-a/S12",     "B2ei3-k4qz5y6c7e/S01c2-n4w5a8",
                           "B02ak3/S1e4", "/2/3",         "345/2/4",
                           "23/3/256",    "2/13/129",     "34/2/5H",
                           "12/1/4V",     "W30",          "12/2-a/4"}) {
    for (const char* board : {":T71,37", ":P71,37", ""}) {
      expect_exact(soup_world(std::string(rule) + board), {1, 2, 8});
    }
  }
}

TEST_P(EngineSuite, B0FollowsTheParityOfTheGeneration) {
  for_each_soup({"B03/S23:T40,30", "B03/S23"}, [](World world) {
    world.generation = BigCount::power_of_two(70) + 1;
    expect_exact(world, {1, 4, 3});
  });
}

TEST_P(EngineSuite, TwistedAndShiftedBoardsAreExact) {
  for (const char* board : {"T70+5,9", "T9,70-3", "K66*,7", "K7,66*", "K66*+1,7", "K7,66*+1",
                            "C65,10", "S67", "S1", "C1,2", "K2*+1,1", "T2+1,2"}) {
    for (const char* rule : {"B1357/S02468", "12/2-a/4"}) {
      expect_exact(soup_world(fmt::format("{}:{}", rule, board)), {1, 6});
    }
  }
}

TEST_P(EngineSuite, AFamilyWithNoKernelAndALongReachIsExact) {
  for (const char* board : {"T70,5", "T30+4,20", "P65,20", "K20*,9", "C20,9", "S12", ""}) {
    for (const int reach : {2, 7}) {
      World world{WideRule::of_reach(reach), Topology::parse(board)};
      world.cells =
          soup_of_all_states(world.rule, world.topology.rect().intersected({-35, -9, 70, 18}), 1);
      expect_exact(world, {1, 3});
    }
  }
  expect_exact({.rule = WideRule::of_reach(33), .cells = picture("12")}, {1});
}

TEST_P(EngineSuite, ItForetellsTheSizeOfASnapshot) {
  for_each_soup({"B3/S23:T2000,1500", "345/2/4:P700,600", "B3/S23"}, [](const World& soup) {
    World sparse = soup;
    sparse.cells = {};
    for (std::int64_t at = 0; at < 10; ++at) {
      sparse.cells = blended(
          sparse.cells, Soup(0.3, at).pattern({at * 64 - 320, at * 50 - 250, 9, 9}), Blend::Or);
    }
    for (const World& world : {soup, sparse}) {
      const auto engine = engine_for(world);
      const auto bytes = static_cast<double>(engine->snapshot().cells.memory_bytes());
      // A small sparse board has no states above 1 to store, which no engine looks for.
      if (world.cells.max_state() + 1 == world.rule.states()) {
        EXPECT_LT(engine->snapshot_bytes(), 2.5 * bytes);
      }
      EXPECT_GT(engine->snapshot_bytes(), bytes / 2.5);
    }
  });
}

TEST_P(EngineSuite, LargeBoardsAreExactOnAnyNumberOfThreads) {
  for_each_soup({"B3/S23:T1031,523", "345/2/4:P600,801"}, [](const World& world) {
    expect_exact(world, {1, 2}, {1, 2, 5});
  });
  World plane;
  for (int at = 0; at < 150; ++at) {
    const CellRect patch{at % 15 * 190 - 1500, at / 15 * 250 - 1000, 9, 9};
    plane.cells = blended(plane.cells, Soup(0.4, at).pattern(patch), Blend::Or);
  }
  expect_exact(plane, {1, 8}, {2, 5});
}

TEST_P(EngineSuite, GlidersCrossEverySeamAndCornerOfATorus) {
  World world = empty_world("B3/S23:T300,300");
  if (!runs(world)) GTEST_SKIP();
  Pattern glider = south_east_glider();
  for (int turn = 0; turn < 4; ++turn, glider = turned_clockwise(glider)) {
    world.cells = glider;
    world.generation = 0;
    const auto engine = engine_for(world);
    world.generation = 4 * 300;
    engine->advance(world.generation, {});
    expect_holds(*engine, world);
  }
}

TEST_P(EngineSuite, GlidersWakeWhatSleepsInTheirPath) {
  for_each_soup({"B3/S23", "B3/S23:T700,600", "B3/S23:P700,600"}, [](World world) {
    world.cells = parting_gliders({0, 0}, 5);
    for (const CellPoint corner : {CellPoint{66, 64}, {-129, -128}, {130, -131}}) {
      world.cells = blended(world.cells, picture("111").translated(corner), Blend::Or);
    }
    expect_exact(world, {201, 150, 249});
  });
}

TEST_P(EngineSuite, ThePlaneIsTheSameEverywhere) {
  constexpr std::int64_t far = max_coordinate - 1000;
  for (const CellPoint place :
       {CellPoint{-1'000'003, -77}, {1LL << 32, -(1LL << 31)}, {far, -far}, {-far, far}}) {
    expect_exact({.cells = soup_world("B3/S23").cells.translated(place)}, {1, 12});
  }
  expect_exact({.cells = parting_gliders({0, 0}, far)}, {1, 300});
}

TEST_P(EngineSuite, APatternStopsWholeAtTheEdgeOfTheCoordinateRange) {
  if (!runs(empty_world("B3/S23"))) return;
  Pattern glider = south_east_glider().translated({max_coordinate - 20, 0});
  for (int turn = 0; turn < 4; ++turn, glider = turned_clockwise(glider)) {
    const auto engine = engine_for({.cells = glider});
    for (int attempt = 0; attempt < 2; ++attempt) {
      EXPECT_THAT(error_from([&] { engine->advance(1000, {}); }), testing::HasSubstr("range"));
      ASSERT_LT(engine->generation(), 80U);
      expect_holds(*engine, expected_after({.cells = glider}, engine->generation().saturated()));
    }
  }
}

TEST_P(EngineSuite, APatternStopsWholeWhenItReachesOppositeEdgesAtOnce) {
  if (!runs(empty_world("B3/S23"))) return;
  const Pattern east = south_east_glider().translated({max_coordinate - 20, 0});
  const World start{.cells = blended(east, flipped_left_right(east), Blend::Or)};
  const auto engine = engine_for(start);
  EXPECT_THAT(error_from([&] { engine->advance(1000, {}); }), testing::HasSubstr("range"));
  EXPECT_EQ(engine->stats().population, 10);
  EXPECT_TRUE(CellRect::everything().contains(engine->bounds()));
}

TEST_P(EngineSuite, AdvancingStopsAtTheFirstEmptyGeneration) {
  for_each_soup({"B3/S23", "B3/S23:T200,200", "B3/S23:P200,200"}, [](World world) {
    world.cells = picture("00000010/11000000/01000111");  // The diehard.
    const auto engine = engine_for(world);
    world.cells = {};
    world.generation = 130;
    for (int attempt = 0; attempt < 2; ++attempt) {
      engine->advance(BigCount::power_of_two(80), {});
      expect_holds(*engine, world);
    }
  });
}

TEST_P(EngineSuite, GenerationsCountPast2To64) {
  for_each_soup({"B3/S23", "B3/S23:T20,20"}, [](World world) {
    world.generation = BigCount::power_of_two(64) - 3;
    expect_exact(world, {0, 2, 5});
  });
}

TEST_P(EngineSuite, AnInterruptedRunLeavesAWholeGeneration) {
  for_each_soup({"B3/S23:T500,300", "B3/S23"}, [](World world) {
    world.cells = Soup(0.37, 2).pattern(CellRect::centred({500, 300}));
    const auto engine = engine_for(world);
    for (const int calls : {1, 2, 3})
      engine->advance(BigCount::power_of_two(100), stop_at_call(calls));
    ASSERT_LT(engine->generation(), BigCount::power_of_two(100));
    const auto undisturbed = engine_for(world);
    undisturbed->advance(engine->generation(), {});
    expect_holds(*engine, undisturbed->snapshot());
    engine->advance(3, {});
    expect_holds(*engine, expected_after(undisturbed->snapshot(), 3));
  });
}

// These are so large that an engine may be stopped in the middle of a generation.
TEST_P(EngineSuite, EditsAfterAnInterruptionAreNotLost) {
  for_each_soup({"B3/S23:T64,64", "B3/S23"}, [](World world) {
    if (world.topology.is_bounded()) world.topology.size = {4500, 4500};
    PatternBuilder blinkers;
    for (int at = 0; at < 900; ++at)
      blinkers.set_run({at % 30 * 128 - 2010, at / 30 * 128 - 2010}, 3);
    world.cells = blended(blinkers.build(), parting_gliders({-1950, -1950}, 4), Blend::Or);
    const auto engine = engine_for(world);
    for (const int calls : {2, 2, 3, 2}) {
      engine->advance(3, stop_at_call(calls));
      world = expected_after(world, (engine->generation() - world.generation).saturated());
      const Pattern added = south_east_glider().translated({-2100 + 20 * calls, -2100});
      engine->paste(added, Blend::Xor);
      world.cells = blended(world.cells, added, Blend::Xor);
    }
    engine->advance(1, stop_at_call(2));
    engine->advance(world.generation + 4 - engine->generation(), {});
    expect_holds(*engine, expected_after(world, 4));
  });
}

TEST_P(EngineSuite, GollyAgreesOnASoup) {
  if (!bgolly_is_installed()) GTEST_SKIP() << "bgolly is not installed";
  for_each_soup({"B3/S23:T211,130", "B3/S23"}, [](const World& world) {
    const auto engine = engine_for(world);
    engine->advance(500, {});
    EXPECT_EQ(engine->snapshot().cells.moved_to({0, 0}), bgolly_advance(world, 500).cells);
  });
}

}  // namespace
}  // namespace petri
