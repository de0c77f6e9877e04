#pragma once

#include <algorithm>

#include "ui/widgets/widgets.h"

namespace petri {

// The time by which previews move. It stops a while after the player does, so that an idle game
// uses no CPU.
class PreviewClock {
 public:
  explicit PreviewClock(double rest_after_seconds) : rest_after_seconds_(rest_after_seconds) {}

  void begin_pass(const Widgets& ui) {
    if (!ui.canvas().is_visible() || last_input_seconds_ == 0)
      last_input_seconds_ = ui.now_seconds();
  }
  double seconds(const Widgets& ui) const {
    return std::min(ui.now_seconds(), last_input_seconds_ + rest_after_seconds_);
  }
  // Asks for a picture at that time, unless it has stopped.
  void redraw_at(Widgets& ui, double next_seconds) const {
    if (ui.now_seconds() < last_input_seconds_ + rest_after_seconds_) ui.redraw_at(next_seconds);
  }

 private:
  double rest_after_seconds_;
  double last_input_seconds_ = 0;
};

}  // namespace petri
