#pragma once

#include "ui/widgets/widgets.h"

namespace petri {

class Game;

// The bar at the top of the window, in one row or two. Each function cuts its room off `area`.
class Toolbar {
 public:
  void show(Widgets& ui, Game& game, Box& area);
  // What can be done to the stamp in hand or the selection, or else the brush's options if asked
  // for.
  void show_options(Widgets& ui, Game& game, Box& area) const;
  float left() const { return left_; }

 private:
  float left_ = 0;
  bool shows_brush_options_ = false;
};

}  // namespace petri
