#include <cstdint>
#include <memory>
#include <string>

#include "engines/catalogue.h"

#include <gmock/gmock.h>

#include "base/cpu.h"
#include "engine_suite.h"
#include "life/pattern_builder.h"
#include "support/errors.h"
#include "support/instruction_sets.h"

namespace petri {
namespace {

std::unique_ptr<Engine> byte_engine_for(const World& world, std::uint64_t budget_bytes = 0) {
  return make_engine(world, {&byte_engine, Workers(1), budget_bytes});
}

TEST(ByteEngine, ABoardTakesTwoBytesACellAndAThinBorder) {
  const Topology board = Topology::torus({16384, 16384});
  EXPECT_NEAR(byte_engine.filled_board_bytes({.topology = board}) / board.size.area(), 2, 0.01);
}

TEST(ByteEngine, AHugeGenerationIsMadeInSlicesThatSurviveInterruptions) {
  World world = empty_world("B3/S23:T6000,6000");
  world.cells = picture("111").translated({-3000, -2999});
  const auto engine = byte_engine_for(world);
  int interruptions = 0;
  for (; engine->generation() == 0U && interruptions < 100; ++interruptions) {
    EXPECT_EQ(engine->copy(world.cells.bounds()), world.cells);
    engine->advance(1, Checkpoint([calls = 0](double) mutable { return ++calls < 2; }));
  }
  EXPECT_GT(interruptions, 3);
  expect_holds(*engine, expected_after(world, 1));
}

TEST(ByteEngine, AGliderOnThePlaneLeavesNoTilesBehind) {
  const auto engine = byte_engine_for({.cells = south_east_glider()});
  engine->advance(10'000, {});
  EXPECT_LT(engine->stats().memory_bytes, 100'000U);
}

TEST(ByteEngine, GrowthPastTheMemoryBudgetStopsAtAWholeGeneration) {
  const World world{.rule = Rule::parse("B1/S"), .cells = picture("1").translated({32, 32})};
  const auto engine = byte_engine_for(world, 100'000);
  EXPECT_THAT(error_from([&] { engine->advance(1000, {}); }), testing::HasSubstr("budget"));
  EXPECT_LE(engine->stats().memory_bytes, 100'000U);
  const World stopped = expected_after(world, engine->generation().saturated());
  expect_holds(*engine, stopped);
  EXPECT_THROW(engine->paste(Soup(0.5, 1).pattern({0, 0, 500, 500}), Blend::Or), MemoryError);
  expect_holds(*engine, stopped);
}

// These boards are too large for the reference, so single steps, which are held to it, stand in.
TEST(ByteEngine, BurstsGiveTheCellsOfSingleSteps) {
  const std::string widest = instruction_set_name();
  for (const char* name :
       {"B2/S34H:T1001,131", "B02/S3H:P130,1900", "B13/S012V:P1025,129", "B013/S24V:T128,128",
        "/2/3:T960,200", "345/2/4:P130,1300", "34/2/4H:T200,135", "12/1/3V:T129,140",
        "2/13/21:P520,140", "23/3/256:T150,300", "B2-a/S12:T2001,530", "B02ak3/S1e4:P1100,960"}) {
    const World world = soup_world(name);
    const auto singly = byte_engine_for(world);
    for (int step = 0; step < 38; ++step) singly->advance(1, {});
    const World expected = singly->snapshot();
    for_each_instruction_set([&](const std::string& instruction_set) {
      SCOPED_TRACE(instruction_set + " " + name);
      // The largest stay in bytes, whose kernels the suite tries on every instruction set.
      if (world.topology.size.area() > 1e6 && instruction_set != widest) return;
      const auto engine = make_engine(world, {&byte_engine, Workers(2)});
      ASSERT_GT(engine->pacing().burst_generations, 1);
      for (const int step : {1, 36, 1}) engine->advance(step, {});
      expect_holds(*engine, expected);
    });
  }
}

TEST(ByteEngine, ABurstThatEmptiesTheBoardIsTakenBack) {
  World world = empty_world("/2/9:T200,200");
  world.cells = picture("1");
  const auto engine = byte_engine_for(world);
  engine->advance(100, {});
  EXPECT_EQ(engine->generation(), 8);
}

TEST(ByteEngine, AnInterruptedBurstYieldsToAShorterStep) {
  World world = empty_world("/2/3:T5000,1000");
  world.cells = picture("11/22");
  const auto engine = byte_engine_for(world);
  engine->advance(16, Checkpoint([calls = 0](double) mutable { return ++calls < 2; }));
  ASSERT_EQ(engine->generation(), 0);
  engine->advance(5, {});
  expect_holds(*engine, expected_after(world, 5));
}

}  // namespace
}  // namespace petri
