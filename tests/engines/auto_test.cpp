#include <cstdint>

#include <gmock/gmock.h>

#include "engine_suite.h"
#include "engines/automatic/first_looks.h"
#include "engines/automatic/race.h"
#include "engines/automatic/switching_engine.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "support/errors.h"

namespace petri {
namespace {

// A square of 2^level cells a side, tiled with copies of one block.
Pattern tiled_with(const Pattern& block, int level) {
  NodePtr node = block.root();
  while (node->level() < level) {
    node = PatternNode::branch(node->level() + 1, {node, node, node, node});
  }
  return {node, {}};
}

TEST(Auto, MovesABoardByTheSizeOfTheStepsWithNoChangeInTheCells) {
  const World world = soup_world("B3/S23:T90,70");
  const auto engine = make_engine(world, {});
  engine->advance(3, {});
  EXPECT_EQ(engine->stats().engine, "byte");
  engine->advance(50, {});
  EXPECT_EQ(engine->stats().engine, "packed");
  for (int step = 0; step < 40; ++step) engine->advance(1, {});
  EXPECT_EQ(engine->stats().engine, "byte");
  expect_holds(*engine, expected_after(world, 93));
}

TEST(Auto, KeepsALongRunInBytesWhereHalosWouldCostMoreThanBurstsSave) {
  for (const auto& [name, expected] : {std::pair{"B34/S34:S41", "byte"},
                                       {"/2/3:T60,60", "byte"},
                                       {"B24/S35H:S600", "byte"},
                                       {"B24/S35H:T600,600", "packed"},
                                       {"B34/S34:S200", "packed"},
                                       {"WireWorld:S200", "packed"}}) {
    const auto engine = make_engine(soup_world(name), {});
    engine->advance(32, {});
    EXPECT_EQ(engine->stats().engine, expected) << name;
  }
}

TEST(Auto, LeavesANearlyEmptyBoardAsleepInItsTiles) {
  World world = empty_world("B3/S23:T2048,2048");
  world.cells = south_east_glider();
  const auto engine = make_engine(world, {});
  for (int step = 0; step < 40; ++step) engine->advance(1, {});
  EXPECT_EQ(engine->stats().engine, "packed");
  engine->paste(Soup(0.37, 1).pattern({0, 0, 500, 500}), Blend::Or);
  for (int step = 0; step < 40; ++step) engine->advance(1, {});
  EXPECT_EQ(engine->stats().engine, "byte");
}

TEST(Auto, HandsAVastRunToHashLife) {
  const auto engine = make_engine({.cells = picture(".##/##./.#.")}, {});
  EXPECT_EQ(engine->stats().engine, "packed");
  engine->advance(BigCount::power_of_two(50), {});
  EXPECT_EQ(engine->generation(), BigCount::power_of_two(50));
  EXPECT_EQ(engine->stats().engine, "hashlife");
  EXPECT_EQ(engine->stats().population, 116);
}

TEST(Auto, NeverLaysOutAVastRepetitivePattern) {
  const auto engine = make_engine({.cells = tiled_with(picture("###"), 40)}, {});
  engine->advance(7, {});
  EXPECT_EQ(engine->stats().population, BigCount::power_of_two(68) * 3);
}

TEST(Auto, AVastEraserCostsOnlyTheCellsThatItHits) {
  const auto engine = make_engine({.cells = picture("###").translated({-1, 0})}, {});
  apply(*engine, {.erased = tiled_with(Soup(1, 0).pattern({0, 0, 64, 64}), 50)});
  EXPECT_EQ(engine->snapshot().cells, picture("#").translated({-1, 0}));
}

TEST(Auto, TellsASoupFromADenseMachineOfLikeParts) {
  for (const double density : {0.1, 0.5, 0.9})
    EXPECT_TRUE(looks_like_a_soup(Soup(density, 1).pattern({-70, 5, 400, 300}))) << density;
  EXPECT_FALSE(looks_like_a_soup(tiled_with(Soup(0.5, 1).pattern({0, 0, 64, 64}), 9)));
}

TEST(Auto, StartsALongTapeInHashLifeButNotALongSoup) {
  PatternBuilder tape;
  for (const int y : {0, 2, 4, 6}) tape.set_run({0, y}, 100'000);
  EXPECT_EQ(make_engine({.cells = tape.build()}, {})->stats().engine, "hashlife");
  const Pattern soup = Soup(0.4, 1).pattern({0, 0, 100'000, 8});
  EXPECT_EQ(make_engine({.cells = soup}, {})->stats().engine, "packed");
}

// A block, far from that of any other number.
Pattern lone_block(int number) {
  return picture("##/##").translated({number % 40 * 1984 + 127, number / 40 * 1984 + 127});
}

struct ManualSwitcher : SwitchingEngine {
  explicit ManualSwitcher(std::uint64_t budget_bytes)
      : SwitchingEngine({.memory_budget_bytes = budget_bytes}, &packed_engine) {}
  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    advance_inner(generations, checkpoint);
  }
  using SwitchingEngine::switch_to;
};

TEST(Auto, KeepsTheCellsWhenASwitchFindsNoRoomOnEitherSide) {
  // Pasted one by one these take fewer pages than they do all at once.
  ManualSwitcher engine(2500 << 10);
  World world;
  for (int number = 0; number < 80; ++number) {
    engine.paste(lone_block(number), Blend::Or);
    world.cells = blended(world.cells, lone_block(number), Blend::Or);
  }
  EXPECT_FALSE(engine.switch_to(&byte_engine));
  EXPECT_THROW(engine.advance(1, {}), MemoryError);
  expect_holds(engine, world);

  engine.clear({1000, 0, 100'000, 100'000});
  engine.advance(1, {});
  EXPECT_EQ(engine.generation(), 1);
  EXPECT_EQ(engine.snapshot().cells, blended(lone_block(0), lone_block(40), Blend::Or));
}

TEST(Auto, OpensAndRunsWhatOnlyHashLifeHasRoomFor) {
  World world;
  for (int number = 0; number < 400; ++number) {
    world.cells = blended(world.cells, lone_block(number), Blend::Or);
  }
  const auto engine = make_engine(world, {.memory_budget_bytes = 1 << 20});
  engine->advance(1000, {});
  world.generation = 1000;
  expect_holds(*engine, world);
}

TEST(Auto, GrowthPastTheBudgetOfBothSidesStopsAtAWholeGeneration) {
  const World world{.rule = Rule::parse("Seeds"), .cells = picture("##/.#/#.")};
  const auto engine = make_engine(world, {.memory_budget_bytes = 200 << 10});
  EXPECT_THAT(error_from([&] { engine->advance(1'000'000, {}); }),
              testing::AnyOf(testing::HasSubstr("memory budget"), testing::HasSubstr("may use"),
                             testing::HasSubstr("has room")));
  const auto unlimited = make_engine(world, {&packed_engine});
  unlimited->advance(engine->generation(), {});
  expect_holds(*engine, unlimited->snapshot());
}

TEST(Auto, StaysOnAnEngineThatTheBudgetHasRoomFor) {
  for (const char* board : {"B3/S23:T500,500", "B3/S23:T600,600", "B3/S23:T40,40"}) {
    const World world = empty_world(board);
    const std::uint64_t budget_bytes = world.topology.size.width > 40 ? 400 << 10 : 30 << 10;
    const auto engine = make_engine(world, Soup(0.4, 1), {.memory_budget_bytes = budget_bytes});
    const auto unlimited = make_engine(world, Soup(0.4, 1), {});
    for (int step = 0; step < 40; ++step) engine->advance(1, {});
    engine->advance(40, {});
    unlimited->advance(80, {});
    expect_holds(*engine, unlimited->snapshot());
    EXPECT_LE(engine->stats().memory_bytes, budget_bytes);
  }
}

TEST(Choice, AForcedEngineSaysWhatItCannotRun) {
  using testing::HasSubstr;
  EXPECT_THAT(error_from([] { make_engine(empty_world("R2,C0,S2-3,B3"), {&packed_engine}); }),
              HasSubstr("the packed engine cannot run R2,"));
  EXPECT_THAT(error_from([] { make_engine(empty_world("B3/S23:T9"), {&hashlife_engine}); }),
              HasSubstr("the hashlife engine cannot run B3/S23:T9,9"));
}

TEST(Choice, ASoupTooLargeIsRefusedWithTheFigures) {
  const World world = empty_world("B3/S23:T100000000");
  EXPECT_THAT(error_from([&] { make_engine(world, Soup(0.5, 1), {}); }),
              testing::ContainsRegex("a 100000000x100000000 soup needs 2.5 PiB and .* is free"));
}

// Plays out a race between engines of steady speeds, and returns the seconds that it took.
double race_seconds(double generations, double direct_per_second, double hashed_per_second) {
  constexpr double tick_seconds = 0.001;
  Race race;
  bool hashing = false;
  double seconds = 0;
  for (; generations > 0; seconds += tick_seconds) {
    const double done = tick_seconds * (hashing ? hashed_per_second : direct_per_second);
    generations -= done;
    hashing ? race.record_hashed(tick_seconds, done) : race.record_direct(tick_seconds, done);
    if (!hashing) {
      hashing = race.should_try_hashing(generations, 0);
    } else if (race.should_stop_hashing(generations, 0)) {
      race.note_hashing_stopped();
      hashing = false;
    }
  }
  return seconds;
}

TEST(Race, CostsLittleMoreThanTheBetterEngineWhicheverThatIs) {
  EXPECT_LE(race_seconds(1e6, 1e5, 1e3), 10 * 1.13);
  EXPECT_LE(race_seconds(1e6, 1e3, 1e5), 10 * 1.01);
}

TEST(Race, WaitsBeforeProposingASideThatHadNoRoom) {
  Race race;
  race.guess_direct_cost(1e-6);
  race.record_hashed(1, 1);
  EXPECT_TRUE(race.should_stop_hashing(100, 0));
  race.note_no_room();
  race.record_hashed(0.9, 1);
  EXPECT_FALSE(race.should_stop_hashing(100, 0));
  race.record_hashed(0.2, 1);
  EXPECT_TRUE(race.should_stop_hashing(100, 0));
}

TEST(Race, DoesNotHoldThePatternsGrowthAgainstHashLife) {
  Race race;
  race.guess_direct_cost(1e-6);
  race.record_hashed(0.1, 100);
  race.rescale_direct_cost(10'000);
  EXPECT_FALSE(race.should_stop_hashing(1, 0));
}

TEST(Race, DoesNotLeaveHashLifeForLessThanTheMoveWouldCost) {
  Race race;
  race.guess_direct_cost(0.01);
  race.record_hashed(1, 1);
  EXPECT_FALSE(race.should_stop_hashing(1, 2));
  race.record_hashed(2, 1);
  EXPECT_TRUE(race.should_stop_hashing(1, 2));
}

TEST(Race, KnowsThatShortStepsAreDearOnEitherSide) {
  Race race;
  race.guess_direct_cost(0.01);
  for (int step = 0; step < 100; ++step) {
    race.record_hashed(0.05, 1);
    race.note_hashed_step(1);
  }
  EXPECT_FALSE(race.should_stop_hashing(1, 0));
}

}  // namespace
}  // namespace petri
