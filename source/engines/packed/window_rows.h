#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engines/packed/tile_grid.h"

namespace petri::packed {

// The front layer's cells in a window that reaches up to a halo past a tile. The tile's own rows
// are read where they are, and only what lies in other tiles is copied.
class WindowRows {
 public:
  static constexpr int most_rows = tile_side + 2 * halo;

  // A column of patches that lies wholly or partly beside the tile, so its own rows lack those
  // cells.
  struct Fringe {
    std::int64_t patch;  // Counted from the window's left.
    std::array<std::uint16_t, tile_side> rows;
  };

  // Rows that lie row_bytes apart. Past the window's right there is a row's length of noise.
  struct Run {
    const std::uint8_t* first;
    std::int64_t rows;
    std::span<const Fringe> fringes;
    std::int64_t first_fringe_row;
  };

  // `window` is given within the tile, and starts on a patch.
  WindowRows(const TileGrid& grid, const Tile& tile, const CellRect& window);

  const CellRect& window() const { return window_; }

  // `y` counts from the window's top.
  Run run_from(std::int64_t y) const {
    if (y < rows_above_) return {&rim_[y * row_bytes], rows_above_ - y, {}, 0};
    const std::int64_t own = y - rows_above_;
    if (own < own_rows_) {
      return {own_ + own * row_bytes, own_rows_ - own, std::span(fringes_).first(fringe_count_),
              own};
    }
    return {&rim_[(y - own_rows_) * row_bytes], window_.height - y, {}, 0};
  }

 private:
  CellRect window_;
  const std::uint8_t* own_;
  std::int64_t rows_above_;
  std::int64_t own_rows_;
  std::size_t fringe_count_ = 0;
  // The rows above the tile, then those below it, and a spare.
  alignas(64) std::array<std::uint8_t, (2 * halo + 1) * row_bytes> rim_{};
  // One on the left, and two on the right of a tile that ends within a patch.
  std::array<Fringe, 3> fringes_;
};

}  // namespace petri::packed
