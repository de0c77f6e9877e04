#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ui/widgets/widgets.h"

namespace petri {

// The measures that every panel shares, in points.
namespace measure {
inline constexpr float control = 32;  // The height of a button or a field.
inline constexpr float gap = 8;
inline constexpr float radius = 8;
inline constexpr float line = 19;  // Of running text.
inline constexpr float body_text = 13;
inline constexpr float small_text = 12;
// For thumbs or in a page, the text grows only while the window has this much each way.
inline constexpr float least_window_side = 208;
}  // namespace measure

// The height of a control that stands alone, by what presses it.
float control_height(const Widgets& ui);

// For the control that has the focus: -1 for the left arrow, 1 for the right, and otherwise 0.
int take_sideways_key(Widgets& ui, const Touch& touch);

struct IconButton {
  Icon icon;
  std::string_view tooltip;  // Also its name.
  std::string key;
  std::string_view label;  // In place of an icon.
  bool on = false;
  bool prominent = false;
  bool enabled = true;
};
// It answers even when it is not enabled, so that its command can say why not.
bool icon_button(Widgets& ui, const Box& box, const IconButton& button);

enum class Emphasis { Plain, Primary };
bool button(Widgets& ui, const Box& box, std::string_view label,
            Emphasis emphasis = Emphasis::Plain);

// Cuts places for buttons with these labels off the top of `area`: a row of equal ones, or one
// above the other if they would not fit that.
std::vector<Box> cut_button_places(Widgets& ui, Box& area,
                                   std::span<const std::string_view> labels);

// The height of a toggle this wide, whose label may wrap.
float toggle_height(Widgets& ui, float width, std::string_view label);
// A label with a switch. True when it is flipped.
bool toggle(Widgets& ui, const Box& box, std::string_view label, bool on);

// Of `count` items that each need `item_width`, how many go in a row so that the rows are even.
int even_columns(int count, float item_width, float width);

// A row of labels with one chosen, or for thumbs as many rows as they need, cut off the top of
// `area`. The index of a new choice.
std::optional<int> choice(Widgets& ui, std::string_view name, Box& area,
                          std::span<const std::string_view> labels, int chosen);

// The same as buttons that flow over as many rows as they need, which are cut off `area`.
std::optional<int> chips(Widgets& ui, std::string_view name, Box& area,
                         std::span<const std::string_view> labels, int chosen);
// `value` and the result are from 0 to 1. An arrow key moves it by `key_step`.
std::optional<float> slider(Widgets& ui, std::string_view name, const Box& box, float value,
                            float key_step);

// At 0 it moves to and fro.
void progress_bar(Widgets& ui, const Box& box, double fraction);

// Cuts a key's name, drawn as a cap, off the right of `row`.
void key_cap(Widgets& ui, Box& row, std::string_view key);

// Cuts as many wrapped lines as it needs off the top of `area`, up to `max_lines`.
void paragraph(Widgets& ui, Box& area, std::string_view text, const TextStyle& style,
               int max_lines = std::numeric_limits<int>::max());

// The height that it would cut with no limit.
float paragraph_height(Widgets& ui, float width, std::string_view text, float size);
// Wrapped over as many lines as the box has room for, and centred on its height.
void wrapped_text(Widgets& ui, const Box& box, std::string_view text, const TextStyle& style);

// What stands in a list's place when it has nothing to show. On a ScrollPage it cuts its room off.
void placeholder(Widgets& ui, Box& room, std::string_view text);

}  // namespace petri
