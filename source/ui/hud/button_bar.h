#pragma once

#include <functional>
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
  bool optional = false;           // Left out where there is little room.
  bool is_idle = false;            // Dimmed, since it has no effect on the tool in hand.
  bool is_on = false;              // Whatever its command says.
  std::string_view name;           // In place of its command's, if it has one.
  std::function<void()> on_press;  // Besides the command.

  static BarItem divider() { return {.width = 9}; }
};

using BarItems = std::vector<BarItem>;

float bar_width(std::span<const BarItem> items, float button_width);

// Cuts a card off the top of `area`, centred, with these rows in it. Buttons narrow if they must.
// For thumbs they are larger, and it is always cut off the bottom. Returns the card.
enum class BarEdge { Top, Bottom };
Box show_bar(Widgets& ui, CommandRunner& commands, Box& area, std::span<const BarItems> rows,
             BarEdge edge = BarEdge::Top);

// How many buttons for thumbs a bar in `area` has room for in a row.
int thumb_places(const Widgets& ui, const Box& area);
// The items without dividers, all as wide as a thumb, in as few even rows as that allows.
std::vector<BarItems> in_thumb_rows(const Widgets& ui, const Box& area, BarItems items);

// One item, anywhere.
void show_bar_item(Widgets& ui, CommandRunner& commands, const Box& box, const BarItem& item);

inline constexpr float bar_button_width = 30;
inline constexpr float bar_padding = 5;

}  // namespace petri
