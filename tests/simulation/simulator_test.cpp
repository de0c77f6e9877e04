#include "simulation/runner/simulator.h"

#include <gtest/gtest.h>

#include <cmath>

#include "session/boards.h"
#include "support/printing.h"

namespace petri {
namespace {

// The simulation thread's loop, turned by hand.
struct Crank {
  Crank() { collect(); }

  void collect() {
    Answers answers;
    mailbox.collect(frame, answers);
  }

  void request(const std::function<void(RequestServer&)>& work) {
    mailbox.post({.work = [work](RequestServer& server, const Checkpoint&) { work(server); }});
    simulator.work();
  }
  void play_at(double speed) {
    request([speed](RequestServer& server) {
      server.play().set_pace({.speed = speed});
      server.play().set_playing(true);
    });
    collect();
  }

  double now = 0;
  int frames_published = 0;
  Mailbox mailbox{[this] { ++frames_published; }};
  Simulator simulator{board_of(glider_rows), {.clock = [this] { return now; }}, mailbox, {}};
  Frame frame;
};

TEST(Simulator, SleepsForEverWhilePaused) {
  Crank crank;
  EXPECT_TRUE(std::isinf(crank.simulator.work()));
  EXPECT_EQ(crank.frames_published, 1);
}

TEST(Simulator, SleepsUntilTheNextGenerationIsDue) {
  Crank crank;
  crank.play_at(4);
  crank.now = 0.1;
  EXPECT_NEAR(crank.simulator.work(), 0.15, 1e-6);
}

TEST(Simulator, SamplesOnlyWhenTheLastFrameHasBeenTaken) {
  Crank crank;
  crank.play_at(1);
  for (int second = 1; second <= 10; ++second) {
    crank.now = second;
    crank.simulator.work();
  }
  EXPECT_EQ(crank.frames_published, 3);
  crank.collect();
  crank.simulator.work();
  crank.collect();
  EXPECT_EQ(crank.frame.generation, 10);
}

TEST(Simulator, NoticesOutliveAFrameThatNobodyTook) {
  Crank crank;
  for (const char* text : {"first", "second"}) {
    crank.request([text](RequestServer& server) { server.say(text); });
  }
  crank.collect();
  ASSERT_EQ(crank.frame.notices.size(), 2);
  EXPECT_EQ(crank.frame.notices[0].text, "first");
}

}  // namespace
}  // namespace petri
