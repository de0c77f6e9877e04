#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "editor/pixels.h"

namespace petri {

// Says what touches mean. One finger is the left mouse button, and two on the board move the view.
class Fingers {
 public:
  struct Action {
    enum class Kind { Point, Press, Release, Leave, Discard, Scroll, Pan, Zoom };

    Kind kind = Kind::Point;
    PixelPoint pixel;   // Where; for Scroll and Pan, how far.
    double amount = 0;  // For Press, the number of taps; for Zoom, how many times the view doubles.

    friend bool operator==(const Action&, const Action&) = default;
  };
  using Actions = std::vector<Action>;

  // A finger on a control is not yet known to be a tap, a drag or a scroll. `slack_px` is how far
  // it may stray and still be a tap.
  Actions down(std::int64_t finger, PixelPoint pixel, bool is_on_control, int slack_px);
  Actions moved(std::int64_t finger, PixelPoint pixel);
  Actions up(std::int64_t finger, double now_seconds);

 private:
  enum class Mode { Undecided, Pressing, Scrolling, Viewing };

  std::map<std::int64_t, PixelPoint> fingers_;
  Mode mode_ = Mode::Undecided;
  bool began_on_control_ = false;
  PixelPoint start_;
  int slack_px_ = 0;
  PixelPoint last_tap_;
  double last_tap_seconds_ = 0;
};

}  // namespace petri
