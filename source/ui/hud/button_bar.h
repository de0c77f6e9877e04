#pragma once

#include <span>
#include <string>
#include <vector>

#include "game/commands/command_runner.h"
#include "ui/widgets/widgets.h"

namespace petri {

// A button, a label or a divider in a floating bar.
struct BarItem {
  Icon icon;
  std::string_view command;  // Gives the button its effect, tooltip, key and state.
  std::string label;         // Shown in place of an icon.
  float width = 0;           // Or else that of a button.
  bool prominent = false;
  bool optional = false;  // Left out where there is little room.
  bool is_idle = false;   // Dimmed, since it has no effect on the tool in hand.

  static BarItem divider() { return {.width = 9}; }
};

using BarItems = std::vector<BarItem>;

float bar_width(std::span<const BarItem> items, float button_width);

// Cuts a card off the top of `area`, centred, with these rows in it. Buttons narrow if they must.
// For thumbs they are larger, and it is cut off the bottom. Returns the card.
Box show_bar(Widgets& ui, CommandRunner& commands, Box& area, std::span<const BarItems> rows);

// One item, anywhere.
void show_bar_item(Widgets& ui, CommandRunner& commands, const Box& box, const BarItem& item);

inline constexpr float bar_button_width = 30;
inline constexpr float bar_padding = 5;

}  // namespace petri
