#include "ui/hud/cell_pictures.h"

#include <vector>

#include "render/painter.h"

namespace petri {

void draw_cells(Widgets& ui, const Box& box, const Sample& cells, const Look& look) {
  if (cells.texels.empty() || !ui.canvas().is_visible()) return;
  const int width = cells.viewport.width;
  std::vector<Argb> pixels(cells.texels.size());
  paint_still(cells, look, {pixels.data(), width * std::ptrdiff_t{sizeof(Argb)}});
  ui.canvas().image(box, pixels, width, Canvas::Fit::Stretch);
}

void draw_close_up(Widgets& ui, const Box& box, const Sample& cells, const Look& look) {
  if (cells.texels.empty()) return;
  Canvas& canvas = ui.canvas();
  const int count = cells.viewport.width;
  const auto side_pixels = static_cast<float>(ceil_div(canvas.pixels(box.width), count) * count);
  const float side = side_pixels / canvas.pixels_per_point();
  const Canvas::Clip clip(canvas, box);
  draw_cells(ui, box.centred(side, side), cells, look);
}

}  // namespace petri
