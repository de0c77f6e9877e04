#include <fmt/format.h>

#include <algorithm>

#include "ui/hud/cell_pictures.h"
#include "ui/hud/side_panels.h"
#include "ui/widgets/controls.h"

namespace petri {

void show_lens(Widgets& ui, const Sample& cells, const Look& look, Spot pointer,
               const Box& window) {
  constexpr float wanted_side = 280;
  constexpr float distance = 20;
  Canvas& canvas = ui.canvas();
  const int count = cells.viewport.width;
  if (cells.texels.empty() || !canvas.is_visible()) return;

  const int cell_pixels = std::max(
      1, canvas.pixels(std::min({wanted_side, window.width - 40, window.height - 60})) / count);
  const float cell = static_cast<float>(cell_pixels) / canvas.pixels_per_point();
  const float side = cell * static_cast<float>(count);
  Box card{pointer.x + distance, pointer.y + distance, side + 12, side + 30};
  if (card.right() > window.right()) card.x = pointer.x - distance - card.width;
  if (card.bottom() > window.bottom()) card.y = pointer.y - distance - card.height;
  card = card.kept_within(window);
  // It is no ui.card, which would keep the pointer from the board.
  canvas.shadow(card, ui.skin().shadow, measure::radius, 12);
  canvas.fill(card, ui.skin().surface, measure::radius);
  canvas.outline(card, ui.skin().border, measure::radius);

  Box body = card.inset(6);
  const Box picture = body.cut_top(side, 2);
  draw_cells(ui, picture, cells, look);
  canvas.outline(picture.centred(cell, cell).inset(-1), look.theme->overlay.pixel());
  canvas.text(fmt::format("{}×{} cells", count, count), body,
              {ui.skin().dim_text, 11, Align::Centre});
}

}  // namespace petri
