#pragma once

#include <limits>
#include <utility>

#include "base/clock.h"

namespace petri {

// How long a batch of generations runs before a new view or a query may break it off. That grows
// each time it has cost a whole batch, so that they cannot starve play.
class Patience {
 public:
  explicit Patience(Clock clock) : clock_(std::move(clock)) {}

  void begin_batch();
  // For when something is waiting. True if the batch should give way to it.
  bool has_run_out(double batch_start);

  void note_disturbance() { last_disturbed_seconds_ = clock_(); }
  bool was_disturbed_lately() const;

 private:
  Clock clock_;
  double seconds_ = 0;
  double last_disturbed_seconds_ = -std::numeric_limits<double>::infinity();
};

}  // namespace petri
