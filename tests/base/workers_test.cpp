#include "base/workers.h"

#include <gmock/gmock.h>

#include <atomic>
#include <future>
#include <vector>

#include "base/checkpoint.h"
#include "base/os/memory.h"
#include "base/plain_pool.h"
#include "support/errors.h"

namespace petri {
namespace {

TEST(Workers, VisitEveryIndexOnceAndNeverShareAWorkerNumber) {
  for (const int threads : {1, 2, 7}) {
    std::vector<int> visits(1000);
    std::vector<std::atomic<int>> busy(threads);
    Workers(threads).for_each(visits.size(), [&](std::size_t index, int worker) {
      EXPECT_EQ(busy.at(worker)++, 0);
      ++visits[index];
      --busy.at(worker);
    });
    EXPECT_THAT(visits, testing::Each(1));
  }
}

TEST(Workers, PassAnErrorToTheCaller) {
  const auto fail_once = [](std::size_t index, int) {
    if (index == 57) throw Error("no room");
  };
  EXPECT_EQ(error_from([&] { Workers(3).for_each(100, fail_once); }), "no room");
}

TEST(Checkpoint, AStageReportsItsShareOfTheWhole) {
  double seen = 0;
  const Checkpoint whole([&](double fraction) { return (seen = fraction) < 0.7; });
  EXPECT_TRUE(whole.stage(0.5, 1).keep_going(0.25));
  EXPECT_EQ(seen, 0.625);
  EXPECT_THROW(whole.stage(0.5, 1).throw_if_stopped(0.5), Cancelled);
}

TEST(Memory, ARefusalGivesBothFiguresAndTheWayOut) {
  EXPECT_THAT(error_from([] { require_memory(0x1p60, "this", "try less"); }),
              testing::MatchesRegex("this needs 1.0 EiB and .*B is free; try less"));
  EXPECT_EQ(error_from([] { require_memory(2e6, "this", "try less"); }), "no error");
}

TEST(PlainPool, VisitsEachIndexOnceFromLoopsThatNestOverlapOrThrow) {
  PlainPool pool(4);
  const auto sum_up = [&] {
    std::atomic<std::size_t> sum = 0;
    pool.run(100, [&](std::size_t outer, int worker) {
      pool.run(
          10, [&](std::size_t inner, int same) { sum += same == worker ? 10 * outer + inner : 0; });
    });
    return sum.load();
  };
  for (int round = 0; round < 50; ++round) {
    auto other = std::async(std::launch::async, sum_up);
    EXPECT_EQ(sum_up(), 999U * 1000 / 2);
    EXPECT_EQ(other.get(), 999U * 1000 / 2);
    EXPECT_THROW(pool.run(99,
                          [](std::size_t index, int) {
                            if (index == 77) throw std::range_error("77");
                          }),
                 std::range_error);
  }
}

}  // namespace
}  // namespace petri
