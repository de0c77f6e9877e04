#include "engines/packed/window_rows.h"

#include <algorithm>

namespace petri::packed {

WindowRows::WindowRows(const TileGrid& grid, const Tile& tile, const CellRect& window)
    : window_(window) {
  const CellRect own = window.intersected(tile.own_cells());
  own_ = grid.front(tile).row(own.y) + (halo + window.x) / 8;
  rows_above_ = own.y - window.y;
  own_rows_ = own.height;

  const CellPoint corner = tile.area.corner();
  const CellRect above{window.x, window.y, window.width, rows_above_};
  const CellRect below{window.x, own.bottom(), window.width, window.bottom() - own.bottom()};
  grid.read(above.translated(corner), {rim_.data(), row_bytes});
  grid.read(below.translated(corner), {&rim_[rows_above_ * row_bytes], row_bytes});

  for (std::int64_t x = window.x; x < window.right(); x += patch_side) {
    if (x >= 0 && x + patch_side <= tile.area.width) continue;
    Fringe& fringe = fringes_[fringe_count_++];
    fringe.patch = (x - window.x) / patch_side;
    const auto rows = std::span(fringe.rows).first(own_rows_);
    std::ranges::fill(rows, 0);
    grid.read_strip(corner + CellPoint{x, own.y}, rows);
  }
}

}  // namespace petri::packed
