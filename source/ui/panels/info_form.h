#pragma once

#include <algorithm>
#include <cstddef>

#include "life/world.h"
#include "ui/widgets/text_area.h"
#include "ui/widgets/text_field.h"

namespace petri {

// The fields for a pattern's name, author and comments. Whatever is not edited stays as it was, to
// the byte, even if it is more than a field would take.
class InfoForm {
 public:
  explicit InfoForm(PatternInfo info);

  const PatternInfo& info() const { return info_; }
  // With room for this many rows of comments.
  float height(std::size_t rows) const;
  std::size_t comment_rows() const { return comments_.row_count(); }
  // How many of those to show at once.
  std::size_t wanted_rows() const { return std::clamp<std::size_t>(comment_rows(), 4, 14); }

  // True if info() was edited.
  bool show(Widgets& ui, Box& body);

 private:
  void read_comments();

  PatternInfo info_;
  // The last lines of comments that are too long to wrap without holding up the window.
  std::size_t unshown_lines_;
  TextField name_;
  TextField author_;
  TextArea comments_;
};

}  // namespace petri
