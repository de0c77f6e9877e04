#include "ui/widgets/text_field.h"

#include <SDL_clipboard.h>

#include <algorithm>
#include <optional>

#include "ui/graphics/utf8.h"
#include "ui/platform/system.h"
#include "ui/widgets/controls.h"

namespace petri {

bool TextField::answer_clipboard_key(Widgets& ui) {
  if (ui.take_shortcut(SDLK_v)) {
    if (const std::optional<std::string> pasted = this_system().clipboard_text())
      editor_.insert(*pasted);
    return true;
  }
  const bool cuts = ui.take_shortcut(SDLK_x);
  if (!cuts && !ui.take_shortcut(SDLK_c)) return false;
  const std::string selected = editor_.selected_text();
  if (!selected.empty()) this_system().set_clipboard_text(selected);
  if (cuts) editor_.insert({});
  return true;
}

bool TextField::answer_key(Widgets& ui) {
  using Stride = LineEditor::Stride;
  const WidgetEvent& event = ui.event();
  const Stride stride = event.control ? Stride::Word : Stride::Character;
  switch (event.key) {
    case SDLK_LEFT:
    case SDLK_RIGHT: {
      const auto before = std::pair(editor_.selection_start(), editor_.selection_end());
      editor_.move(event.key == SDLK_RIGHT, stride, event.shift);
      return event.control ||
             before != std::pair(editor_.selection_start(), editor_.selection_end());
    }
    case SDLK_HOME:
    case SDLK_END:
      editor_.move(event.key == SDLK_END, Stride::Line, event.shift);
      return true;
    case SDLK_BACKSPACE:
    case SDLK_DELETE:
      editor_.erase(event.key == SDLK_DELETE, stride);
      return true;
    default:
      break;
  }
  if (ui.take_shortcut(SDLK_a)) {
    editor_.select_all();
    return true;
  }
  // Someone who is typing does not mean to undo on the board, or to run a letter's command.
  const bool is_character = event.key >= SDLK_SPACE && (event.key & SDLK_SCANCODE_MASK) == 0;
  return answer_clipboard_key(ui) || ui.take_shortcut(SDLK_z) || (is_character && !event.control);
}

float TextField::offset_of(Canvas& canvas, std::size_t index) const {
  if (index <= first_visible_) return 0;
  return canvas.text_width(std::string_view(text()).substr(first_visible_, index - first_visible_),
                           measure::body_text);
}

std::size_t TextField::index_at(Canvas& canvas, float offset) const {
  if (offset < -measure::gap) return previous_character(text(), first_visible_);
  std::size_t index = first_visible_;
  while (index < text().size()) {
    const std::size_t next = next_character(text(), index);
    if (offset_of(canvas, index) + offset_of(canvas, next) > 2 * offset) break;
    index = next;
  }
  return index;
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
  const Touch touch = ui.touch(look.name, box);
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
  } else if (touch.focused && ui.is_pending(WidgetEvent::Kind::Text)) {
    editor_.insert(ui.event().text);
    ui.take_event();
  } else if (touch.focused && ui.is_pending(WidgetEvent::Kind::Key) && answer_key(ui)) {
    ui.take_event();
  }
  scroll_to_caret(canvas, std::max(0.0F, inner.width - 2));

  canvas.fill(box, skin.raised, measure::radius);
  canvas.outline(box, touch.focused ? skin.accent : skin.border, measure::radius);
  if (!look.icon.empty()) canvas.icon(look.icon, icon, skin.dim_text, 16);
  canvas.clip_to(inner.inset(-1, 0));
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
  canvas.end_clip();
  return {.focused = touch.focused, .edited = text() != before};
}

}  // namespace petri
