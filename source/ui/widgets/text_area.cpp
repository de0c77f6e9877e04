#include "ui/widgets/text_area.h"

#include <algorithm>
#include <cmath>

#include "ui/graphics/utf8.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/typing.h"

namespace petri {
namespace {

std::string with_spaces_for_controls(std::string text) {
  std::ranges::replace_if(
      text, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  return text;
}

// Unlike Canvas::wrap it keeps every space, since the caret can stand at each.
std::vector<std::size_t> row_ends_of(Canvas& canvas, std::string_view line, float width) {
  std::vector<std::size_t> ends;
  std::size_t start = 0;
  do {
    const std::string_view rest = line.substr(start);
    std::size_t bytes =
        std::max(canvas.bytes_that_fit(rest, measure::body_text, width), next_character(rest, 0));
    if (const std::size_t space = rest.rfind(' ', bytes);
        bytes < rest.size() && space != std::string_view::npos)
      bytes = space + 1;
    ends.push_back(start += bytes);
  } while (start < line.size());
  return ends;
}

}  // namespace

void TextArea::wrap(Canvas& canvas, float width) {
  const std::pair measures(width, canvas.pixels_per_point());
  if (std::exchange(wrapped_width_and_scale_, measures) != measures) {
    row_ends_.clear();
  } else if (wrapped_text_ == text()) {
    return;
  }
  wrapped_text_ = text();
  rows_.clear();
  auto known = std::exchange(row_ends_, {});
  for (std::size_t start = 0; start <= text().size();) {
    const std::string line = text().substr(start, text().find('\n', start) - start);
    row_ends_.insert(known.extract(line));
    std::vector<std::size_t>& ends = row_ends_[line];
    if (ends.empty()) ends = row_ends_of(canvas, with_spaces_for_controls(line), width);
    std::size_t row_start = start;
    for (const std::size_t end : ends)
      rows_.push_back({std::exchange(row_start, start + end), start + end});
    start += line.size() + 1;
  }
}

std::size_t TextArea::row_of(std::size_t index) const {
  return std::ranges::upper_bound(rows_, index, {}, &Row::start) - rows_.begin() - 1;
}

std::string TextArea::shown(const Row& row, std::size_t index) const {
  return with_spaces_for_controls(
      text().substr(row.start, std::clamp(index, row.start, row.end) - row.start));
}

float TextArea::offset_of(Canvas& canvas, const Row& row, std::size_t index) const {
  return canvas.text_width(shown(row, index), measure::body_text);
}

std::size_t TextArea::index_at(Canvas& canvas, float row_number, float offset) const {
  if (row_number < 0) return 0;
  if (row_number >= static_cast<float>(rows_.size())) return text().size();
  const auto number = static_cast<std::size_t>(row_number);
  const Row& row = rows_[number];
  const std::size_t index = row.start + index_nearest(canvas, shown(row, row.end), offset);
  return row_of(index) == number ? index : previous_character(text(), index);
}

void TextArea::answer_keys(Widgets& ui, float page_rows) {
  const bool extends = ui.event().shift;
  const std::pair<SDL_Keycode, float> moves[] = {
      {SDLK_UP, -1}, {SDLK_DOWN, 1}, {SDLK_PAGEUP, -page_rows}, {SDLK_PAGEDOWN, page_rows}};
  for (const auto& [key, rows] : moves) {
    if (!ui.take_key(key)) continue;
    const std::size_t row = row_of(editor_.caret());
    const float offset = offset_of(ui.canvas(), rows_[row], editor_.caret());
    editor_.place_caret(index_at(ui.canvas(), static_cast<float>(row) + rows, offset), extends);
  }
  if (ui.take_shortcut(SDLK_HOME)) editor_.place_caret(0, extends);
  if (ui.take_shortcut(SDLK_END)) editor_.place_caret(text().size(), extends);
  if (ui.take_key(SDLK_RETURN)) editor_.insert("\n");
  take_typing(ui, editor_);
}

void TextArea::draw(Widgets& ui, const Box& inner, bool is_focused) const {
  Canvas& canvas = ui.canvas();
  for (auto number = static_cast<std::size_t>(scroll_ / measure::line); number < rows_.size();
       ++number) {
    const Row& row = rows_[number];
    const float y = inner.y + static_cast<float>(number) * measure::line - scroll_;
    if (y >= inner.bottom()) break;
    if (is_focused) {
      const float from = offset_of(canvas, row, editor_.selection_start());
      const float to = offset_of(canvas, row, editor_.selection_end());
      canvas.fill({inner.x + from, y, to - from, measure::line}, faded(ui.skin().accent, 0.35F));
      if (number == row_of(editor_.caret())) {
        canvas.fill({inner.x + offset_of(canvas, row, editor_.caret()), y, 1.5F, measure::line},
                    ui.skin().accent);
      }
    }
    // The space that a row was broken at may hang over its end.
    canvas.text(shown(row, row.end), {inner.x, y, inner.width + 40, measure::line},
                {ui.skin().text});
  }
}

bool TextArea::show(Widgets& ui, const Box& box, std::string_view name,
                    std::string_view placeholder) {
  Canvas& canvas = ui.canvas();
  Box inner = box.inset(10, 6);
  const Box track = inner.cut_right(6);
  wrap(canvas, inner.width);
  const float content_height = static_cast<float>(rows_.size()) * measure::line;
  const bool scrolls = content_height > inner.height + 0.5F;
  const Touch touch =
      ui.touch(name, Box(box).cut_left(box.width - (scrolls ? 16.0F : 0.0F)), Swipe::Drags);

  const std::size_t caret_before = editor_.caret();
  if (touch.pressed || (touch.held && ui.event().kind == WidgetEvent::Kind::Move)) {
    const float row_number = std::max(0.0F, ui.pointer().y - inner.y + scroll_) / measure::line;
    editor_.place_caret(index_at(canvas, row_number, ui.pointer().x - inner.x), !touch.pressed);
    if (ui.event().double_click) {
      editor_.move(true, TextEditor::Stride::Word, false);
      editor_.move(false, TextEditor::Stride::Word, true);
    }
  } else if (touch.focused) {
    answer_keys(ui, std::max(1.0F, std::floor(inner.height / measure::line) - 1));
  }
  is_focused_ = touch.focused;
  if (touch.focused) ui.set_text_field(box);
  const bool was_edited = text() != wrapped_text_;
  wrap(canvas, inner.width);

  if (was_edited || editor_.caret() != caret_before) {
    const float top = static_cast<float>(row_of(editor_.caret())) * measure::line;
    scroll_ = std::min(top, std::max(scroll_, top + measure::line - inner.height));
  } else {
    ui.scroll_by_wheel(scrolls ? box : Box{}, scroll_, content_height - inner.height);
  }

  draw_field_frame(ui, box, touch);
  if (scrolls) bar_.show(ui, {track.x, track.y, 12, track.height}, content_height, scroll_);
  if (!canvas.is_visible()) return was_edited;
  const Canvas::Clip clip(canvas, inner.inset(-2, 0));
  if (text().empty())
    canvas.text(placeholder, Box(inner).cut_top(measure::line).inset(3, 0), {ui.skin().dim_text});
  draw(ui, inner, touch.focused);
  return was_edited;
}

}  // namespace petri
