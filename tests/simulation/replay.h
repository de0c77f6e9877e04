#pragma once

#include <string>
#include <vector>

#include "simulation/runner/runner.h"

namespace petri {

inline std::vector<std::string> notices_of(const Frame& frame) {
  std::vector<std::string> texts;
  texts.reserve(frame.notices.size());
  for (const Notice& notice : frame.notices) texts.push_back(notice.text);
  return texts;
}

inline World world_in(Runner& runner) {
  World world;
  runner.snapshot([&](World taken) { world = std::move(taken); });
  runner.finish();
  return world;
}

// A runner with no thread, on a clock that the test sets.
struct Replay {
  explicit Replay(const NewBoard& board, RunnerOptions options = {})
      : runner(board, on_this_clock(std::move(options))) {}

  RunnerOptions on_this_clock(RunnerOptions options) {
    options.clock = [this] { return now; };
    options.threaded = false;
    options.pacing = PacingPolicy::catching_up(1000);
    return options;
  }

  const Frame& after(double seconds) {
    runner.poll();
    now += seconds;
    runner.poll();
    return runner.frame();
  }
  const Frame& next() {
    runner.poll();
    return runner.frame();
  }

  double now = 100;
  Runner runner;
};

}  // namespace petri
