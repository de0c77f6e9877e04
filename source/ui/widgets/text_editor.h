#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace petri {

// UTF-8 text with a caret and a selection. Positions are bytes, and never split a character.
class TextEditor {
 public:
  // What typing and pasting can bring the text to.
  static constexpr std::size_t max_line_bytes = 1024;
  static constexpr std::size_t max_lines_bytes = 256 << 10;
  enum class Stride { Character, Word, Line };

  TextEditor() = default;
  explicit TextEditor(std::string_view text) { set_text(text); }
  // For text of several lines, with '\n' between them. It starts as it is given, caret first.
  static TextEditor of_lines(std::string text);

  const std::string& text() const { return text_; }
  std::size_t caret() const { return caret_; }
  std::size_t selection_start() const { return std::min(caret_, anchor_); }
  std::size_t selection_end() const { return std::max(caret_, anchor_); }
  std::string selected_text() const {
    return text_.substr(selection_start(), selection_end() - selection_start());
  }

  // Leaves the caret at the end.
  void set_text(std::string_view text);
  void select(std::size_t anchor, std::size_t caret);
  void select_all() { select(0, text_.size()); }
  void place_caret(std::size_t index, bool extend) { select(extend ? anchor_ : index, index); }
  void move(bool forward, Stride stride, bool extend);

  // Replaces the selection with as much of `text` as fits. One line takes only the first line that
  // is not blank.
  void insert(std::string_view text);
  // Removes the selection, or else what move() would pass over.
  void erase(bool forward, Stride stride);

 private:
  std::size_t reach(bool forward, Stride stride) const;

  std::string text_;
  bool has_lines_ = false;
  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;  // The other end of the selection.
};

}  // namespace petri
