#pragma once

#include <functional>
#include <utility>

#include "base/error.h"

namespace petri {

// Work that has gone on long enough to be shown.
struct Progress {
  std::string label;  // Such as "Going to generation 1,000,000".
  double fraction_done = 0;
};

// How long work reports its progress and learns that it should stop. Work consults it every few
// milliseconds, and only on the thread that started the work. The default never stops anything.
class Checkpoint {
 public:
  Checkpoint() = default;
  explicit Checkpoint(std::function<bool(double fraction_done)> keep_going)
      : keep_going_(std::move(keep_going)) {}

  bool keep_going(double fraction_done) const { return !keep_going_ || keep_going_(fraction_done); }

  void throw_if_stopped(double fraction_done) const {
    if (!keep_going(fraction_done)) throw Cancelled();
  }

  // For the stage that covers `from` to `to` of the whole. It must not outlive this checkpoint.
  Checkpoint stage(double from, double to) const {
    return Checkpoint([=, this](double done) { return keep_going(from + (to - from) * done); });
  }

  // The same, for a stage that cannot be left half done.
  Checkpoint unstoppable() const {
    return Checkpoint([this](double done) {
      keep_going(done);
      return true;
    });
  }

 private:
  std::function<bool(double)> keep_going_;
};

}  // namespace petri
