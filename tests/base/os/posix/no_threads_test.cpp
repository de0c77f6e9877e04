#include "support/no_threads.h"

#include <gtest/gtest.h>

#include "base/serial_queue.h"

namespace petri {
namespace {

TEST(SerialQueue, WithNoThreadToBeHadItWakesItsOwnerToDoTheJob) {
  const NoThreads no_threads;
  int wakes = 0;
  int runs = 0;
  SerialQueue queue([&] { ++wakes; });
  for (int round = 1; round <= 2; ++round) {
    queue.push({.work = [&](const Checkpoint&) {
      ++runs;
      return SerialQueue::Finish();
    }});
    EXPECT_TRUE(queue.lacks_thread());
    EXPECT_EQ(wakes, round);
    EXPECT_EQ(queue.take_outcomes().size(), 1);
    EXPECT_EQ(runs, round);
  }
}

}  // namespace
}  // namespace petri
