#include "simulation/runner/pacer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/printing.h"

namespace petri {
namespace {

// A pacer that drives an imaginary engine, on an imaginary clock.
struct PacedEngine {
  PacedEngine(const Pace& pace, double seconds_each, const EnginePacing& engine = {})
      : seconds_per_generation(seconds_each), limits(BatchLimits::of(engine)) {
    pacer.set_pace(pace, 0);
    pacer.restart(0);
  }

  // Returns the generations played.
  double run_for(double seconds) {
    double played = 0;
    for (const double end = now + seconds; now + pacer.wait_seconds(now) < end + 1e-6;) {
      const double start = now + std::max(0.0, pacer.wait_seconds(now));
      if (start > end) break;
      last_batch = pacer.batch();
      now = start + last_batch.to_double() * seconds_per_generation + seconds_per_batch;
      pacer.played(last_batch, start, now, limits);
      played += last_batch.to_double();
    }
    return played;
  }

  Pacer pacer;
  double seconds_per_generation;
  double seconds_per_batch = 1e-4;
  BatchLimits limits;
  double now = 0;
  BigCount last_batch;
};

TEST(Pace, TheLadderRunsFromOneToUncappedAndBack) {
  std::vector<double> rungs{slowest_speed};
  while (rungs.back() != uncapped_speed) rungs.push_back(faster(rungs.back()));
  EXPECT_EQ(rungs[rungs.size() - 2], 0x1p256);
  for (std::size_t at = 1; at < rungs.size(); ++at) ASSERT_EQ(slower(rungs[at]), rungs[at - 1]);
  EXPECT_EQ(slower(1), 1);
  EXPECT_EQ(faster(1000), 1024);
  EXPECT_EQ(slower(1000), 512);
}

TEST(Pacer, KeepsAnySpeedThatTheEngineCan) {
  for (const double speed : {1.0, 30.0, 1000.0, 1e6, 0x1p100}) {
    PacedEngine engine({.speed = speed}, 0);
    engine.run_for(1);
    EXPECT_NEAR(engine.run_for(20) / 20 / speed, 1, 0.01) << speed;
  }
}

TEST(Pacer, NeverRushesToMakeUpForASlowSpell) {
  PacedEngine engine({.speed = 100}, 0.1);
  engine.run_for(10);
  engine.seconds_per_generation = 0;
  EXPECT_LT(engine.run_for(1), 110);
}

TEST(Pacer, UncappedBatchesSettleOnOnePowerOfTwo) {
  PacedEngine engine({.speed = uncapped_speed}, 1e-5);
  engine.run_for(1);
  for (int look = 0; look < 10; ++look) {
    engine.run_for(0.1);
    EXPECT_EQ(engine.last_batch, 512);
  }
  engine.seconds_per_generation = 1e-3;
  engine.run_for(1);
  EXPECT_EQ(engine.last_batch, 8);
}

TEST(Pacer, AHugePackedBoardStillGetsWholeBursts) {
  PacedEngine engine({.speed = uncapped_speed}, 0.01, {.burst_generations = 16});
  engine.run_for(2);
  EXPECT_EQ(engine.last_batch, 16);
}

TEST(Pacer, UncappedHashLifeKeepsDoublingAtAPaceThatCanBeWatched) {
  PacedEngine engine({.speed = uncapped_speed}, 0, {.prefers_long_steps = true});
  engine.seconds_per_batch = 0.02;
  EXPECT_LT(engine.run_for(2), 0x1p30);
  EXPECT_GT(engine.run_for(20), 0x1p80);
}

TEST(Pacer, ABatchThatIsBrokenOffIsFinishedOnTheStep) {
  PacedEngine engine({.speed = 30, .step = 15}, 0);
  engine.pacer.played(4, 0.5, 0.5, engine.limits);
  EXPECT_FALSE(engine.pacer.is_on_step());
  EXPECT_EQ(engine.pacer.batch(), 11);
}

TEST(Pacer, TopSpeedBeginsWhereASlowTreeBecomesCheap) {
  const BatchLimits limits =
      BatchLimits::of({.prefers_long_steps = true, .burst_generations = 4096});
  Pacer pacer;
  pacer.set_pace({.speed = uncapped_speed}, 0);
  pacer.played(pacer.batch(), 0, 0.2, limits);
  EXPECT_EQ(pacer.batch(), 4096);
}

}  // namespace
}  // namespace petri
