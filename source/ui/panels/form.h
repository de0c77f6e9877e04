#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ui/widgets/controls.h"

// The rows that panels are made of. Each cuts its room off `body`.
namespace petri {

// A labelled row. Returns the room for its control.
Box form_row(Widgets& ui, Box& body, std::string_view label);
// The same with a choice() in it.
std::optional<int> form_choice(Widgets& ui, Box& body, std::string_view label,
                               std::span<const std::string_view> labels, int chosen);
// A dim label and its value, which wraps on a ScrollPage.
void fact_row(Widgets& ui, Box& body, std::string_view label, std::string_view value);
inline constexpr float fact_height = 22;
// One line, or on a ScrollPage as many as it needs.
void note_row(Widgets& ui, Box& body, std::string_view text, const TextStyle& style);

// Room below a list. On a ScrollPage it is above it, since the list's end may be far away.
Box cut_footer(Widgets& ui, Box& body, float height, float gap);

// A note and some buttons, in such room. It is made before the list and shown after it, so that Tab
// comes to the list first.
class Footer {
 public:
  struct Button {
    std::string_view label;
    float width = 0;
    Emphasis emphasis = Emphasis::Plain;
  };

  // The buttons are given from the right.
  Footer(Widgets& ui, Box& body, std::string note, std::vector<Button> buttons);
  // The label of the button that was pressed, or nothing.
  std::string_view show(Widgets& ui) const;

 private:
  std::string note_;
  std::vector<Button> buttons_;
  Box note_place_;
  std::vector<Box> places_;
};

}  // namespace petri
