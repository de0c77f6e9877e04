#pragma once

#include <optional>
#include <utility>

#include "game/board/playback.h"
#include "game/game_options.h"
#include "game/host.h"
#include "game/tasks.h"

namespace petri {

// Measures the machine as `petri bench` does, with the board paused, then opens the panel.
class Benchmark {
 public:
  Benchmark(Host& host, Tasks& tasks, BenchmarkRunner measure)
      : host_(host), tasks_(tasks), measure_(std::move(measure)) {}

  bool is_available() const { return measure_ != nullptr; }
  bool is_running() const { return !running_.expired(); }

  void start(Playback& playback) {
    const auto running = std::make_shared<bool>();
    running_ = running;
    playback.set_playing(false);
    tasks_.start_aside("Running the benchmark",
                       [this, running, measure = measure_](const Checkpoint& checkpoint) {
                         return [this, table = measure(checkpoint)] {
                           table_ = table;
                           host_.set_open(Panel::Benchmark, true);
                         };
                       });
  }

  // Empty until it has been run.
  const BenchmarkTable& table() const { return table_; }

 private:
  Host& host_;
  Tasks& tasks_;
  BenchmarkRunner measure_;
  std::weak_ptr<bool> running_;
  BenchmarkTable table_;
};

}  // namespace petri
