#include "base/os/signals.h"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <future>
#include <thread>

namespace petri {
namespace {

// Sets how a signal is handled, as a parent process might have.
class InheritedHandler {
 public:
  InheritedHandler(int number, void (*handler)(int))
      : number_(number), old_handler_(std::signal(number, handler)) {}
  ~InheritedHandler() { std::signal(number_, old_handler_); }

 private:
  int number_;
  void (*old_handler_)(int);
};

TEST(Signals, EachStopSignalWakesTheProgramOnAnotherThread) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const InheritedHandler inherited(number, SIG_DFL);
    std::promise<std::thread::id> woken;
    std::future<std::thread::id> waker = woken.get_future();
    const StopSignals signals([&] { woken.set_value(std::this_thread::get_id()); });
    EXPECT_FALSE(signals.received());
    std::raise(number);
    ASSERT_EQ(waker.wait_for(std::chrono::minutes(1)), std::future_status::ready) << number;
    EXPECT_NE(waker.get(), std::this_thread::get_id());
    EXPECT_TRUE(signals.received());
    EXPECT_FALSE(signals.repeated());
  }
}

TEST(Signals, EndingWaitsForAWakeThatIsUnderWay) {
  std::promise<void> started;
  int finished = 0;  // Not atomic, so ThreadSanitizer checks that ending orders it.
  {
    const StopSignals signals([&] {
      started.set_value();
      std::this_thread::yield();
      ++finished;
    });
    std::raise(SIGTERM);
    ASSERT_EQ(started.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
  }
  EXPECT_EQ(finished, 1);
}

TEST(Signals, EndingWithoutASignalWakesNobody) {
  std::atomic<int> wakes = 0;
  for (int round = 0; round < 50; ++round) {
    const StopSignals signals([&] { ++wakes; });
  }
  EXPECT_EQ(wakes, 0);
}

TEST(Signals, AnIgnoredInterruptIsHeardButNohupIsRespected) {
  const InheritedHandler background_job(SIGINT, SIG_IGN);
  const InheritedHandler nohup(SIGHUP, SIG_IGN);
  {
    const StopSignals signals;
    std::raise(SIGHUP);
    EXPECT_FALSE(signals.received());
    std::raise(SIGINT);
    EXPECT_TRUE(signals.received());
  }
  EXPECT_EQ(std::signal(SIGINT, SIG_IGN), SIG_IGN);
}

}  // namespace
}  // namespace petri
