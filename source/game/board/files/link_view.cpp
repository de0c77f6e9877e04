#include "game/board/files/link_view.h"

#include <algorithm>

namespace petri {

std::optional<CellRect> view_for_link(const Camera& camera) {
  const Topology& topology = camera.topology();
  CellRect cells = camera.visible_cells();
  const Zoom zoom = camera.zoom();
  // With the cells that the edges cut, the same screen would open it a step further out.
  if (zoom.pixels > 1 && !camera.shows_whole_board()) {
    const PixelRect area = camera.area();
    const int inset = zoom.pixels - 1;
    const PixelPoint top_left{area.x + inset, area.y + inset};
    const PixelPoint bottom_right{area.x + area.width - 1 - inset,
                                  area.y + area.height - 1 - inset};
    // Hexagons slant, so their columns are counted halfway down.
    const auto cell_at = [&](PixelPoint pixel) {
      return CellPoint{camera.cell_at({pixel.x, area.centre().y}).x, camera.cell_at(pixel).y};
    };
    cells = cells.intersected(CellRect::spanning(cell_at(top_left), cell_at(bottom_right)));
  }
  if (cells.empty()) return std::nullopt;
  cells = CellRect::at(topology.fold(cells.corner()).value_or(cells.corner()), cells.size());
  return topology.is_bounded() && cells == topology.rect() ? std::nullopt : std::optional(cells);
}

Camera camera_on_view(Camera camera, const CellRect& view) {
  const CellRect board = camera.topology().rect();
  const bool may_cross_seam = camera.topology().is_plain_torus() && board.contains(view.corner());
  camera.fit(may_cross_seam ? CellRect{view.x, view.y, std::min(view.width, board.width),
                                       std::min(view.height, board.height)}
                            : view.intersected(board));
  return camera;
}

}  // namespace petri
