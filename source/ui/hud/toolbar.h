#pragma once

#include "game/board/editing/gestures.h"
#include "game/board/playback.h"
#include "ui/hud/button_bar.h"

namespace petri {

// The bar at the top of the window, or for thumbs at its bottom, in one row or a few. Each function
// cuts its room off `area`.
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
  // What can be done to the stamp in hand or the selection. For thumbs, show() has that in place of
  // the tools.
  void show_options(Widgets& ui, Box& area) const;
  // In place of both, the few controls of a frame in somebody's page.
  void show_for_page(Widgets& ui, Box& area) const;
  // Whether the buttons that thumbs have no room for are shown too.
  bool is_tray_open() const { return is_tray_open_; }
  void close_tray() { is_tray_open_ = false; }
  float left() const { return left_; }

 private:
  void show_for_thumbs(Widgets& ui, Box& area);

  Parts parts_;
  bool is_tray_open_ = false;
  float left_ = 0;
};

}  // namespace petri
