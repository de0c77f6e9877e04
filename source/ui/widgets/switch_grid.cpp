#include "ui/widgets/switch_grid.h"

#include <algorithm>

namespace petri {

std::optional<int> SwitchGrid::show(Widgets& ui, Box& area, const Look& look,
                                    std::span<const Switch> switches, const DrawFace& draw_face) {
  const Skin& skin = ui.skin();
  const int count = static_cast<int>(switches.size());
  const int rows = (count + look.columns - 1) / look.columns;
  const Box grid = area.cut_top(static_cast<float>(rows) * look.row_height);
  const Touch touch = ui.touch(look.name, grid);
  cursor_ = std::clamp(cursor_ + take_sideways_key(ui, touch), 0, count - 1);
  std::optional<int> flipped;
  if (touch.focused && ui.take_key(SDLK_SPACE)) flipped = cursor_;
  for (int i = 0; i < count; ++i) {
    const Switch& each = switches[i];
    const Box box = grid.cell(i, look.columns, rows);
    const Box face = box.inset(2);
    const bool under = ui.is_over_item(touch, each.name, box);
    if (under && touch.pressed) cursor_ = i;
    if (under && touch.clicked && cursor_ == i) flipped = i;
    ui.canvas().fill(face, each.is_on ? skin.chosen : skin.raised, measure::radius);
    if (each.is_partly_on) ui.canvas().outline(face, faded(skin.accent, 0.6F), measure::radius);
    if (under) ui.canvas().fill(face, faded(skin.text, 0.1F), measure::radius);
    draw_face(i, face, each.is_on || each.is_partly_on ? skin.accent : skin.dim_text);
    if (under) ui.tooltip(touch, box, each.tooltip);
    if (i == cursor_) ui.focus_ring(touch, face.inset(1), measure::radius);
  }
  return flipped;
}

}  // namespace petri
