#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ui/widgets/scroll_bar.h"
#include "ui/widgets/text_editor.h"

namespace petri {

// A field for several lines of text, which it wraps into rows and scrolls.
class TextArea {
 public:
  explicit TextArea(std::string text = {}) : editor_(TextEditor::of_lines(std::move(text))) {}

  const std::string& text() const { return editor_.text(); }
  void select_all() { editor_.select_all(); }
  // These two are as last shown.
  bool is_focused() const { return is_focused_; }
  std::size_t row_count() const { return rows_.size(); }

  // True if the text was edited. Enter starts a new line.
  bool show(Widgets& ui, const Box& box, std::string_view name, std::string_view placeholder);

 private:
  // Bytes of the text. A row that was wrapped ends where the next one starts.
  struct Row {
    std::size_t start = 0;
    std::size_t end = 0;
  };

  void wrap(Canvas& canvas, float width);
  std::size_t row_of(std::size_t index) const;
  // The row up to `index`, with spaces for control characters.
  std::string shown(const Row& row, std::size_t index) const;
  float offset_of(Canvas& canvas, const Row& row, std::size_t index) const;
  std::size_t index_at(Canvas& canvas, float row_number, float offset) const;
  void answer_keys(Widgets& ui, float page_rows);
  void draw(Widgets& ui, const Box& inner, bool is_focused) const;

  TextEditor editor_;
  bool is_focused_ = false;
  float scroll_ = 0;
  ScrollBar bar_;
  std::vector<Row> rows_;
  // What the rows were made for.
  std::string wrapped_text_;
  std::pair<float, float> wrapped_width_and_scale_;
  // Where each line's rows end, so that a key measures only the line that it changes.
  std::unordered_map<std::string, std::vector<std::size_t>> row_ends_;
};

}  // namespace petri
