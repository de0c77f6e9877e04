#include "ui/widgets/typing.h"

#include <optional>
#include <string>
#include <utility>

#include "ui/graphics/utf8.h"
#include "ui/platform/system.h"
#include "ui/widgets/controls.h"

namespace petri {
namespace {

bool answer_clipboard_key(Widgets& ui, TextEditor& editor) {
  if (ui.take_shortcut(SDLK_v)) {
    if (const std::optional<std::string> pasted = this_system().clipboard_text())
      editor.insert(*pasted);
    return true;
  }
  const bool cuts = ui.take_shortcut(SDLK_x);
  if (!cuts && !ui.take_shortcut(SDLK_c)) return false;
  const std::string selected = editor.selected_text();
  if (!selected.empty()) this_system().set_clipboard_text(selected);
  if (cuts) editor.insert({});
  return true;
}

bool answer_editing_key(Widgets& ui, TextEditor& editor) {
  using Stride = TextEditor::Stride;
  const WidgetEvent& event = ui.event();
  const Stride stride = event.control ? Stride::Word : Stride::Character;
  switch (event.key) {
    case SDLK_LEFT:
    case SDLK_RIGHT: {
      const auto before = std::pair(editor.selection_start(), editor.selection_end());
      editor.move(event.key == SDLK_RIGHT, stride, event.shift);
      return event.control || before != std::pair(editor.selection_start(), editor.selection_end());
    }
    case SDLK_HOME:
    case SDLK_END:
      editor.move(event.key == SDLK_END, Stride::Line, event.shift);
      return true;
    case SDLK_BACKSPACE:
    case SDLK_DELETE:
      editor.erase(event.key == SDLK_DELETE, stride);
      return true;
    default:
      break;
  }
  if (ui.take_shortcut(SDLK_a)) {
    editor.select_all();
    return true;
  }
  // Someone who is typing does not mean to undo on the board, or to run a letter's command.
  const bool is_character = event.key >= SDLK_SPACE && (event.key & SDLK_SCANCODE_MASK) == 0;
  return answer_clipboard_key(ui, editor) || ui.take_shortcut(SDLK_z) ||
         (is_character && !event.control);
}

}  // namespace

void take_typing(Widgets& ui, TextEditor& editor) {
  if (ui.is_pending(WidgetEvent::Kind::Text)) {
    editor.insert(ui.event().text);
    ui.take_event();
  } else if (ui.is_pending(WidgetEvent::Kind::Key) && answer_editing_key(ui, editor)) {
    ui.take_event();
  }
}

std::size_t index_nearest(Canvas& canvas, std::string_view line, float offset) {
  std::size_t index = 0;
  while (index < line.size()) {
    const std::size_t next = next_character(line, index);
    if (canvas.text_width(line.substr(0, index), measure::body_text) +
            canvas.text_width(line.substr(0, next), measure::body_text) >
        2 * offset)
      break;
    index = next;
  }
  return index;
}

void draw_field_frame(Widgets& ui, const Box& box, const Touch& touch) {
  ui.canvas().fill(box, ui.skin().raised, measure::radius);
  ui.canvas().outline(box, touch.focused ? ui.skin().accent : ui.skin().border, measure::radius);
}

}  // namespace petri
