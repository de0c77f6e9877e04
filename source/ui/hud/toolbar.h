#pragma once

#include "game/board/editing/gestures.h"
#include "game/board/playback.h"
#include "ui/hud/button_bar.h"

namespace petri {

// The bar at the top of the window, in one row or a few. Each function cuts its room off `area`.
class Toolbar {
 public:
  struct Parts {
    CommandRunner& commands;
    const Playback& playback;
    const Camera& camera;
    const Toolbox& toolbox;
    const Selector& selector;
    const Gestures& gestures;
  };

  explicit Toolbar(const Parts& parts) : parts_(parts) {}

  void show(Widgets& ui, Box& area);
  // What can be done to the stamp in hand or the selection.
  void show_options(Widgets& ui, Box& area) const;
  float left() const { return left_; }

 private:
  Parts parts_;
  float left_ = 0;
};

}  // namespace petri
