#include "simulation/runner/patience.h"

namespace petri {

void Patience::begin_batch() {
  constexpr double least_seconds = 0.016;
  if (!was_disturbed_lately()) seconds_ = least_seconds;
}

bool Patience::has_run_out(double batch_start) {
  note_disturbance();
  if (last_disturbed_seconds_ - batch_start < seconds_) return false;
  seconds_ *= 4;
  return true;
}

bool Patience::was_disturbed_lately() const {
  constexpr double view_at_rest_seconds = 0.3;
  return clock_() - last_disturbed_seconds_ < view_at_rest_seconds;
}

}  // namespace petri
