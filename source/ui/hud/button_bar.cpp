#include "ui/hud/button_bar.h"

#include <algorithm>
#include <utility>

#include "ui/widgets/controls.h"

namespace petri {
namespace {

float bar_button_side(const Widgets& ui) {
  return ui.is_for_thumbs() ? ui.pressable(28) : bar_button_width;
}

// Seven thumbs must fit across 320 points, so their bar reaches nearly to the window's sides.
float padding_of_bar(const Widgets& ui) {
  return ui.is_for_thumbs() ? ui.unscaled(3) : bar_padding;
}

float room_in_bar(const Widgets& ui, const Box& area) {
  const float padding = padding_of_bar(ui);
  return area.width - 2 * padding + (ui.is_for_thumbs() ? 2 * (measure::gap - padding) : 0);
}

}  // namespace

int thumb_places(const Widgets& ui, const Box& area) {
  return std::max(1, static_cast<int>(room_in_bar(ui, area) / bar_button_side(ui) + 0.01F));
}

std::vector<BarItems> in_thumb_rows(const Widgets& ui, const Box& area, BarItems items) {
  std::erase_if(items, [](const BarItem& item) { return item.icon.empty() && item.label.empty(); });
  const std::size_t columns =
      even_columns(static_cast<int>(items.size()), bar_button_side(ui), room_in_bar(ui, area));
  std::vector<BarItems> rows;
  for (BarItem& item : items) {
    if (rows.empty() || rows.back().size() == columns) rows.emplace_back();
    item.width = 0;
    rows.back().push_back(std::move(item));
  }
  return rows;
}

float bar_width(std::span<const BarItem> items, float button_width) {
  float width = 0;
  for (const BarItem& item : items) width += item.width > 0 ? item.width : button_width;
  return width;
}

void show_bar_item(Widgets& ui, CommandRunner& commands, const Box& box, const BarItem& item) {
  const Skin& skin = ui.skin();

  if (item.command.empty() && !item.name.empty()) {
    if (icon_button(ui, box, {.icon = item.icon, .tooltip = item.name, .on = item.is_on}))
      item.on_press();
    return;
  }
  if (item.command.empty()) {
    if (item.label.empty()) ui.canvas().fill(box.centred(1, 18), skin.border);
    ui.canvas().text(
        item.label, box,
        {faded(skin.text, item.is_idle ? 0.28F : 1), measure::small_text, Align::Centre});
    return;
  }
  const Command& command = command_named(item.command);
  const IconButton button{.icon = item.icon,
                          .tooltip = item.name.empty() ? command.help : item.name,
                          .key = commands.key_label(command),
                          .label = item.label,
                          .on = item.is_on || commands.is_checked(command),
                          .prominent = item.prominent,
                          .enabled = commands.is_enabled(command) && !item.is_idle};
  if (!icon_button(ui, box, button)) return;
  commands.run(command);
  if (item.on_press) item.on_press();
}

Box show_bar(Widgets& ui, CommandRunner& commands, Box& area, std::span<const BarItems> rows,
             BarEdge edge) {
  const auto widest = [&](float button_width) {
    float width = 0;
    for (const BarItems& row : rows) width = std::max(width, bar_width(row, button_width));
    return width;
  };
  const float padding = padding_of_bar(ui);
  const float row_height = bar_button_side(ui);
  const float narrowest = ui.pressable(24);
  float button_width = ui.is_for_thumbs() ? row_height + 4 : row_height;
  while (button_width > narrowest && widest(button_width) > room_in_bar(ui, area))
    button_width = std::max(narrowest, button_width - 1);
  const float height = row_height * static_cast<float>(rows.size()) + 2 * padding;
  const Box strip = ui.is_for_thumbs() || edge == BarEdge::Bottom
                        ? area.cut_bottom(height, measure::gap)
                        : area.cut_top(height, measure::gap);
  const Box card = strip.centred(widest(button_width) + 2 * padding, height);
  ui.glass(card, 12);
  Box inside = card.inset(padding);
  for (const BarItems& items : rows) {
    Box row = inside.cut_top(row_height).centred(bar_width(items, button_width), row_height);
    for (const BarItem& item : items) {
      show_bar_item(ui, commands, row.cut_left(item.width > 0 ? item.width : button_width), item);
    }
  }
  return card;
}

}  // namespace petri
