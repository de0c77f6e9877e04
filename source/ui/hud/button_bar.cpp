#include "ui/hud/button_bar.h"

#include <algorithm>

#include "ui/widgets/controls.h"

namespace petri {

float bar_width(std::span<const BarItem> items, float button_width) {
  float width = 0;
  for (const BarItem& item : items) width += item.width > 0 ? item.width : button_width;
  return width;
}

void show_bar_item(Widgets& ui, CommandRunner& commands, const Box& box, const BarItem& item) {
  const Skin& skin = ui.skin();

  if (item.command.empty()) {
    if (item.label.empty()) ui.canvas().fill(box.centred(1, 18), skin.border);
    ui.canvas().text(
        item.label, box,
        {faded(skin.text, item.is_idle ? 0.28F : 1), measure::small_text, Align::Centre});
    return;
  }
  const Command& command = command_named(item.command);
  const IconButton button{.icon = item.icon,
                          .tooltip = command.help,
                          .key = commands.key_label(command),
                          .label = item.label,
                          .on = commands.is_checked(command),
                          .prominent = item.prominent,
                          .enabled = commands.is_enabled(command) && !item.is_idle};
  if (icon_button(ui, box, button)) commands.run(command);
}

Box show_bar(Widgets& ui, CommandRunner& commands, Box& area, std::span<const BarItems> rows) {
  const auto widest = [&](float button_width) {
    float width = 0;
    for (const BarItems& row : rows) width = std::max(width, bar_width(row, button_width));
    return width + 2 * bar_padding;
  };
  const float row_height = ui.is_for_thumbs() ? ui.unshrunk(measure::thumb) : bar_button_width;
  float button_width = row_height;
  while (button_width > 24 && widest(button_width) > area.width) --button_width;
  const float height = row_height * static_cast<float>(rows.size()) + 2 * bar_padding;
  const Box strip = ui.is_for_thumbs() ? area.cut_bottom(height, measure::gap)
                                       : area.cut_top(height, measure::gap);
  const Box card = strip.centred(widest(button_width), height);
  ui.glass(card, 12);
  Box inside = card.inset(bar_padding);
  for (const BarItems& items : rows) {
    Box row = inside.cut_top(row_height).centred(bar_width(items, button_width), row_height);
    for (const BarItem& item : items) {
      show_bar_item(ui, commands, row.cut_left(item.width > 0 ? item.width : button_width), item);
    }
  }
  return card;
}

}  // namespace petri
