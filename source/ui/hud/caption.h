#pragma once

#include <string>

#include "ui/widgets/scroll_page.h"

namespace petri {

// What a link says of its board, as plain text. A long one scrolls.
class Caption {
 public:
  // Cuts its room off the top of `area`, if that has enough.
  void show(Widgets& ui, const std::string& text, bool can_close, Box& area);

 private:
  ScrollPage page_;
  std::string closed_text_;
};

}  // namespace petri
