#include "ui/widgets/scroll_page.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace petri {

void ScrollPage::show(Widgets& ui, const Box& frame, float margin, const Fill& fill) {
  constexpr float endless = 1e7;
  const float top = frame.y - scroll_;
  const float scroll_before = scroll_;
  Box body{frame.x + margin, top + lead, frame.width - 2 * margin, endless};
  {
    const Canvas::Clip clip(ui.canvas(), frame);
    ui.take_box_to_reveal();
    ui.set_on_page(true);
    fill(body);
    ui.set_on_page(false);
  }
  const float height_before = std::exchange(height_, body.y + lead - top);

  if (const std::optional<Box> box = ui.take_box_to_reveal())
    scroll_ =
        std::min(box->y - lead - top, std::max(scroll_, box->bottom() + lead - top - frame.height));
  const bool scrolls = height_ > frame.height + 0.5F;
  ui.scroll_by_wheel(frame, scroll_, scrolls ? height_ - frame.height : 0);
  if (scrolls) bar_.show(ui, Box(frame).cut_right(margin).cut_left(margin - 3), height_, scroll_);
  if (std::abs(height_ - height_before) > 0.5F || std::abs(scroll_ - scroll_before) > 0.5F)
    ui.redraw_at(ui.now_seconds());
}

}  // namespace petri
