#pragma once

#include "ui/widgets/widgets.h"

namespace petri {

class Game;

// The figures along the bottom of the window. Most of them open the panel that changes them.
class StatusLine {
 public:
  // Cuts its room off `window`.
  void show(Widgets& ui, Game& game, Box& window, double frames_per_second);

 private:
  // The figures change all the time. So that the line does not flicker between one row and two,
  // it gives rows back only when the window's width changes.
  int rows_ = 1;
  float rows_for_width_ = 0;
};

}  // namespace petri
