#pragma once

#include <algorithm>

namespace petri {

// Holds frames to the screen's refresh rate. Where presents wait for the refresh it never holds one
// back too, since a sleep lasts whole milliseconds and then misses refreshes. But a renderer may
// claim to wait and not do so, so there is always a cap.
class FramePacer {
 public:
  struct Screen {
    double refresh_seconds = 1.0 / 60;
    bool claims_vsync = false;
  };

  double earliest_seconds() const { return earliest_seconds_; }

  // Frames that come at the refresh rate fall behind the cap, and may save up a little time.
  void frame_began(double now_seconds, const Screen& screen) {
    const double period = screen.refresh_seconds * (screen.claims_vsync ? 0.97 : 1);
    const double saved = screen.refresh_seconds * (screen.claims_vsync ? 3 : 0.25);
    earliest_seconds_ = std::max(earliest_seconds_, now_seconds - saved) + period;
  }

 private:
  double earliest_seconds_ = 0;
};

}  // namespace petri
