#include "base/serial_queue.h"

#include <gmock/gmock.h>

#include <future>

namespace petri {
namespace {

// "first: done", "second: cancelled".
std::vector<std::string> outcomes_of(SerialQueue& queue) {
  queue.wait();
  std::vector<std::string> lines;
  for (const SerialQueue::Outcome& outcome : queue.take_outcomes()) {
    lines.push_back(outcome.label + ": " + outcome.failure.value_or(Failure{{}, "done"}).message);
  }
  return lines;
}

SerialQueue::Finish nothing(const Checkpoint& /*checkpoint*/) {
  return {};
}

TEST(SerialQueue, AFailureIsTypedAndStopsNoLaterJob) {
  for (const bool threaded : {false, true}) {
    SerialQueue queue({}, threaded);
    queue.push({"first", [](const Checkpoint&) -> SerialQueue::Finish {
                  throw MemoryError("too big", Obstacle::MemoryBudget);
                }});
    queue.push({"second", nothing});
    queue.wait();
    const std::vector<SerialQueue::Outcome> outcomes = queue.take_outcomes();
    ASSERT_EQ(outcomes.size(), 2);
    EXPECT_THROW(outcomes[0].failure.value_or(Failure()).raise(), MemoryError);
    EXPECT_EQ(outcomes[0].failure.value_or(Failure()).obstacle, Obstacle::MemoryBudget);
    EXPECT_FALSE(outcomes[1].failure);
    EXPECT_FALSE(queue.is_busy());
  }
}

TEST(SerialQueue, CancellingSparesWhatMustCompleteAndDroppingSparesWhatHasBegun) {
  SerialQueue queue;
  std::promise<void> begun;  // libstdc++'s semaphore can miss a release.
  queue.push({"endless", [&](const Checkpoint& checkpoint) -> SerialQueue::Finish {
                begun.set_value();
                while (true) checkpoint.throw_if_stopped(0);
              }});
  queue.push({"dropped", nothing, true});
  begun.get_future().wait();
  queue.drop_waiting();
  queue.push({"idle", nothing});
  queue.push({"save", nothing, true});
  queue.cancel();
  EXPECT_THAT(outcomes_of(queue),
              testing::ElementsAre("endless: cancelled", "idle: cancelled", "save: done"));
}

}  // namespace
}  // namespace petri
