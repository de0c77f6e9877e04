#include "ui/widgets/scroll_bar.h"

#include <algorithm>

namespace petri {

void ScrollBar::show(Widgets& ui, const Box& track, float content_height, float& scroll) {
  const float range = content_height - track.height;
  const float length = std::max(28.0F, track.height * track.height / content_height);
  const float travel = track.height - length;
  // A thumb swipes the contents instead.
  const Touch touch = ui.is_for_thumbs() ? Touch{} : ui.touch_part("scroll bar", track);
  const Box thumb{track.right() - 5, track.y + travel * scroll / range, 5, length};
  if (touch.pressed) {
    grip_offset_ = ui.pointer().y - thumb.y;
    if (grip_offset_ < 0 || grip_offset_ > length) grip_offset_ = length / 2;
  }
  if (touch.held && travel > 0) {
    scroll = range * std::clamp((ui.pointer().y - grip_offset_ - track.y) / travel, 0.0F, 1.0F);
  }
  ui.canvas().fill(thumb, faded(ui.skin().text, touch.hovered || touch.held ? 0.5F : 0.25F), 2.5F);
}

}  // namespace petri
