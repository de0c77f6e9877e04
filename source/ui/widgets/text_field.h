#pragma once

#include "ui/widgets/text_editor.h"
#include "ui/widgets/widgets.h"

namespace petri {

class TextField {
 public:
  struct Look {
    std::string_view name;
    std::string_view placeholder;
    Icon icon;
  };
  struct Result {
    bool focused = false;
    bool edited = false;
  };

  explicit TextField(std::string_view text = {}) : editor_(text) {}

  const std::string& text() const { return editor_.text(); }
  TextEditor& editor() { return editor_; }

  // Leaves Enter, Esc, Tab and the up and down keys to its panel, and a sideways arrow too when the
  // caret has nowhere to go.
  Result show(Widgets& ui, const Box& box, const Look& look);

 private:
  // From the left of the visible text.
  float offset_of(Canvas& canvas, std::size_t index) const;
  std::size_t index_at(Canvas& canvas, float offset) const;
  void scroll_to_caret(Canvas& canvas, float width);

  TextEditor editor_;
  std::size_t first_visible_ = 0;
  bool had_focus_ = true;  // So that a selection made before the first pass stays.
};

}  // namespace petri
