#pragma once

#include "game/board/board_feeding.h"
#include "game/board/editing/pointer.h"
#include "game/board/playback.h"
#include "game/commands/command_runner.h"
#include "game/study/hunt.h"
#include "ui/widgets/widgets.h"

namespace petri {

// The figures along the bottom of the window. Most of them open the panel that changes them.
class StatusLine {
 public:
  struct Parts {
    CommandRunner& commands;
    const Frame& frame;
    const Playback& playback;
    const Camera& camera;
    const Pointer& pointer;
    const BoardFeeding& feeding;
    const Selector& selector;
    const Hunt& hunt;
  };

  explicit StatusLine(const Parts& parts) : parts_(parts) {}

  // Cuts its room off `window`.
  void show(Widgets& ui, Box& window, double frames_per_second);

 private:
  Parts parts_;
  // The figures change all the time. So that the line does not flicker between one row and two,
  // it gives rows back only when the window's width changes.
  int rows_ = 1;
  float rows_for_width_ = 0;
};

}  // namespace petri
