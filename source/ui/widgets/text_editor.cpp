#include "ui/widgets/text_editor.h"

#include <utility>

#include "ui/graphics/utf8.h"

namespace petri {
namespace {

bool separates_words(char byte) {
  return std::string_view(" /.,-_:\n").find(byte) != std::string_view::npos;
}

}  // namespace

TextEditor TextEditor::of_lines(std::string text) {
  TextEditor editor;
  editor.text_ = std::move(text);
  editor.has_lines_ = true;
  return editor;
}

void TextEditor::set_text(std::string_view text) {
  select_all();
  insert(text);
}

void TextEditor::select(std::size_t anchor, std::size_t caret) {
  anchor_ = std::min(anchor, text_.size());
  caret_ = std::min(caret, text_.size());
}

std::size_t TextEditor::reach(bool forward, Stride stride) const {
  if (stride == Stride::Line) {
    if (forward) return std::min(text_.find('\n', caret_), text_.size());
    return std::string_view(text_).substr(0, caret_).rfind('\n') + 1;
  }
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

void TextEditor::move(bool forward, Stride stride, bool extend) {
  if (!extend && caret_ != anchor_ && stride == Stride::Character) {
    place_caret(forward ? selection_end() : selection_start(), false);
  } else {
    place_caret(reach(forward, stride), extend);
  }
}

void TextEditor::insert(std::string_view text) {
  const std::size_t start = selection_start();
  text_.erase(start, selection_end() - start);
  if (!has_lines_) {
    text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
    text = text.substr(0, text.find_first_of("\r\n"));
  }
  const std::size_t max_bytes = has_lines_ ? max_lines_bytes : max_line_bytes;
  if (const std::size_t room = max_bytes - std::min(max_bytes, text_.size()); text.size() > room) {
    text = text.substr(0, previous_character(text, room + 1));
  }
  std::string added(text);
  std::erase(added, '\r');
  std::ranges::replace_if(
      added, [](char byte) { return byte != '\n' && static_cast<unsigned char>(byte) < ' '; }, ' ');
  text_.insert(start, added);
  place_caret(start + added.size(), false);
}

void TextEditor::erase(bool forward, Stride stride) {
  if (caret_ == anchor_) caret_ = reach(forward, stride);
  insert({});
}

}  // namespace petri
