#pragma once

#include <algorithm>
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

  // A column of patches that lies wholly or partly beside the tile, so the rows lack its cells.
  class Fringe {
   public:
    int patch() const { return patch_; }  // Counted from the window's left.
    // The cells of row y, placed as they are within their word of the row. Other bits are noise.
    std::uint64_t word(std::ptrdiff_t y) const {
      return load_word(reinterpret_cast<const std::uint8_t*>(&cells_[margin + y - (patch_ & 3)]));
    }

   private:
    friend WindowRows;
    static constexpr int margin = 3;
    int patch_ = 0;
    std::array<std::uint16_t, most_rows + 2 * margin> cells_{};
  };

  // `window` is given within the tile, and starts on a patch.
  WindowRows(const TileGrid& grid, const Tile& tile, const CellRect& window);

  // Any row up to most_rows may be read. Past the window's right and bottom there is noise.
  const std::uint8_t* row(std::ptrdiff_t y) const {
    if (const std::size_t own = y - rows_above_; own < own_rows_) [[likely]] {
      return own_ + own * row_bytes;
    }
    return &rim_[(y < rows_above_ ? y : std::min<std::size_t>(y - own_rows_, 2 * halo)) *
                 row_bytes];
  }

  std::span<const Fringe> fringes() const { return std::span(fringes_).first(fringe_count_); }

 private:
  const std::uint8_t* own_;
  std::ptrdiff_t rows_above_;
  std::size_t own_rows_;
  std::size_t fringe_count_ = 0;
  // The rows above the tile, then those below it, and a spare.
  std::array<std::uint8_t, (2 * halo + 1) * row_bytes> rim_{};
  // One on the left, and two on the right of a tile that ends within a patch.
  std::array<Fringe, 3> fringes_;
};

}  // namespace petri::packed
