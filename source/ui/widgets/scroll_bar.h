#pragma once

#include "ui/widgets/widgets.h"

namespace petri {

// An upright bar, for contents that are higher than its track.
class ScrollBar {
 public:
  // Dragging it changes `scroll`, the height of the contents that lie above the track.
  void show(Widgets& ui, const Box& track, float content_height, float& scroll);

 private:
  float grip_offset_ = 0;  // Where its thumb was grasped.
};

}  // namespace petri
