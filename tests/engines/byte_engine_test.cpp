#include <cstdint>
#include <memory>

#include "engines/catalogue.h"

#include <gmock/gmock.h>

#include "engine_suite.h"
#include "life/pattern_builder.h"
#include "support/errors.h"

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

}  // namespace
}  // namespace petri
