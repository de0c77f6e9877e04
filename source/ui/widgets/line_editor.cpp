#include "ui/widgets/line_editor.h"

#include "ui/graphics/utf8.h"

namespace petri {
namespace {

bool separates_words(char byte) {
  return std::string_view(" /.,-_:").find(byte) != std::string_view::npos;
}

}  // namespace

void LineEditor::set_text(std::string_view text) {
  select_all();
  insert(text);
}

void LineEditor::select(std::size_t anchor, std::size_t caret) {
  anchor_ = std::min(anchor, text_.size());
  caret_ = std::min(caret, text_.size());
}

std::size_t LineEditor::reach(bool forward, Stride stride) const {
  if (stride == Stride::Line) return forward ? text_.size() : 0;
  if (stride == Stride::Character) {
    return forward ? next_character(text_, caret_) : previous_character(text_, caret_);
  }
  std::size_t index = caret_;
  for (const bool separator : {true, false}) {
    while (forward && index < text_.size() && separates_words(text_[index]) == separator) ++index;
    while (!forward && index > 0 && separates_words(text_[index - 1]) == separator) --index;
  }
  return index;
}

void LineEditor::move(bool forward, Stride stride, bool extend) {
  if (!extend && caret_ != anchor_ && stride == Stride::Character) {
    place_caret(forward ? selection_end() : selection_start(), false);
  } else {
    place_caret(reach(forward, stride), extend);
  }
}

void LineEditor::insert(std::string_view text) {
  const std::size_t start = selection_start();
  text_.erase(start, selection_end() - start);
  text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
  text = text.substr(0, text.find_first_of("\r\n"));
  if (const std::size_t room = max_bytes - text_.size(); text.size() > room) {
    text = text.substr(0, previous_character(text, room + 1));
  }
  std::string line(text);
  std::ranges::replace_if(
      line, [](char byte) { return static_cast<unsigned char>(byte) < ' '; }, ' ');
  text_.insert(start, line);
  place_caret(start + line.size(), false);
}

void LineEditor::erase(bool forward, Stride stride) {
  if (caret_ == anchor_) caret_ = reach(forward, stride);
  insert({});
}

}  // namespace petri
