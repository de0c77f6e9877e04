#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "analysis/stress/stress_plan.h"
#include "analysis/stress/stress_result.h"
#include "life/sample.h"

namespace petri {

// All that there is to show of a stress test at one moment.
struct StressScene {
  enum class Stage { Filling, Running, LastCheck, Over };

  Stage stage = Stage::Filling;
  double filled_share = 0;
  std::optional<StressResult> result;  // Once the board is filled.
  Sample whole;
  Sample close_up;  // Of the middle.
};

// One stress test, between the thread that runs it and the window's.
class StressJob {
 public:
  // `wake` is called on the test's thread whenever there is news.
  StressJob(StressPlan plan, std::function<void()> wake)
      : plan_(std::move(plan)), wake_(std::move(wake)) {}

  // Throws as StressTest's constructor does.
  void run(const Checkpoint& checkpoint);

  // Any thread may call these.
  void end_early() { ends_early_ = true; }
  // While it is not, the only news is the end.
  void set_watched(bool is_watched) { is_watched_ = is_watched; }
  std::optional<StressScene> take_news();

 private:
  void picture(Engine& engine, const Checkpoint& checkpoint);
  bool is_news_due() const;
  void publish();

  StressPlan plan_;
  std::function<void()> wake_;
  std::atomic<bool> ends_early_ = false;
  std::atomic<bool> is_watched_ = true;

  StressScene scene_;
  double next_news_seconds_ = 0;
  double next_whole_seconds_ = 0;

  std::mutex mutex_;
  std::optional<StressScene> news_;
};

}  // namespace petri
