#include "ui/widgets/text_field.h"

#include <algorithm>

#include "ui/graphics/utf8.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typing.h"

namespace petri {

float TextField::offset_of(Canvas& canvas, std::size_t index) const {
  if (index <= first_visible_) return 0;
  return canvas.text_width(std::string_view(text()).substr(first_visible_, index - first_visible_),
                           measure::body_text);
}

std::size_t TextField::index_at(Canvas& canvas, float offset) const {
  if (offset < -measure::gap) return previous_character(text(), first_visible_);
  return first_visible_ +
         index_nearest(canvas, std::string_view(text()).substr(first_visible_), offset);
}

void TextField::scroll_to_caret(Canvas& canvas, float width) {
  const std::size_t caret = editor_.caret();
  if (canvas.text_width(text(), measure::body_text) <= width) first_visible_ = 0;
  if (caret <= first_visible_) first_visible_ = previous_character(text(), caret);
  while (offset_of(canvas, caret) > width) first_visible_ = next_character(text(), first_visible_);
}

TextField::Result TextField::show(Widgets& ui, const Box& box, const Look& look) {
  Canvas& canvas = ui.canvas();
  const Skin& skin = ui.skin();
  const Touch touch = ui.touch(look.name, box, Swipe::Drags);
  Box inner = box.inset(10, 0);
  const Box icon = inner.cut_left(look.icon.empty() ? 0 : 16, look.icon.empty() ? 0 : 8);

  const std::string before = text();
  if (touch.focused && !had_focus_) editor_.select_all();
  had_focus_ = touch.focused;
  if (touch.focused) ui.set_text_field(box);
  if (touch.pressed && ui.event().double_click) {
    editor_.select_all();
  } else if (touch.pressed || (touch.held && ui.event().kind == WidgetEvent::Kind::Move)) {
    editor_.place_caret(index_at(canvas, ui.pointer().x - inner.x), !touch.pressed);
  } else if (touch.focused) {
    take_typing(ui, editor_);
  }
  scroll_to_caret(canvas, std::max(0.0F, inner.width - 2));

  draw_field_frame(ui, box, touch);
  if (!look.icon.empty()) canvas.icon(look.icon, icon, skin.dim_text, 16);
  const Canvas::Clip clip(canvas, inner.inset(-1, 0));
  if (text().empty()) canvas.text(look.placeholder, inner.inset(3, 0), {skin.dim_text});
  if (touch.focused) {
    const float from = offset_of(canvas, editor_.selection_start());
    const float to = offset_of(canvas, editor_.selection_end());
    const Box strip = inner.centred(inner.width, 18);
    canvas.fill({strip.x + from, strip.y, to - from, strip.height}, faded(skin.accent, 0.35F));
    // It does not blink, so that an idle game draws nothing.
    canvas.fill({strip.x + offset_of(canvas, editor_.caret()), strip.y, 1.5F, strip.height},
                skin.accent);
  }
  inner.width += 40;  // Clipped, rather than ended with an ellipsis.
  canvas.text(std::string_view(text()).substr(first_visible_), inner, {skin.text});
  return {.focused = touch.focused, .edited = text() != before};
}

}  // namespace petri
