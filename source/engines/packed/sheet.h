#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <bit>

#include "engines/kernels/column_kernel.h"
#include "engines/packed/tile_grid.h"

namespace petri::packed {

// A working copy of parts of one tile and its halo, in scratch memory. Its 0,0 is the corner of the
// halo. Each 32 cells across make a Column, so the rows of a small place lie together.
//
// It is filled by blocks of 32x32, four of which make a square with its halo. Elsewhere it keeps
// what an earlier tile left there, which is too far away to matter.
class Sheet {
 public:
  static constexpr int side = tile_side + 2 * halo;
  static constexpr int columns = side / 32;

  // A word for each row of patches, the halo's included. Bits are as in a PatchMask.
  using Patches = std::array<std::uint64_t, side / patch_side>;

  // Where cells differ from two generations before.
  struct Restless {
    Patches patches{};
    std::array<QuarterRow, side / patch_side> quarters{};
  };

  static constexpr std::size_t bytes_for(int planes) {
    return planes * plane_rows * sizeof(std::uint32_t);
  }

  Sheet(std::uint8_t* scratch, const TileGrid& grid, Tile& tile, const SquareMask& squares)
      : first_(reinterpret_cast<std::uint32_t*>(scratch) + column_rows + Column::margin_rows),
        grid_(grid),
        tile_(tile),
        squares_(squares) {}

  // There is a spare column at either side.
  Column column(int index) const { return {first_ + index * column_rows, plane_rows}; }
  static constexpr std::ptrdiff_t column_rows = side + 2 * Column::margin_rows;

  // The part that is not past a dead edge.
  CellRect board() const;
  // Those of the squares.
  Patches own_patches() const;

  // Copies the squares and their halos from the front layer. Returns which of those patches may be
  // restless.
  Patches load() const;
  // Calls visit(cells) for each of those of which the front layer knows the restless part, and
  // leaves the others.
  template <typename Visit>
  void take_parts(Patches& restless, Visit visit) const;
  // Writes the squares to the back layer, and keeps its masks and the tile's up to date. If
  // nothing is known of what is restless, anywhere on the board, the occupied patches will do.
  void store(const Restless* restless) const;

 private:
  static constexpr std::ptrdiff_t plane_rows = (columns + 2) * column_rows + 48;

  // Returns whether what it takes from across the tile's edge may be restless.
  bool load_block(int column_index, int row) const;
  void store_square(int column_index, int row) const;

  std::uint32_t* first_;
  const TileGrid& grid_;
  Tile& tile_;
  const SquareMask& squares_;
};

template <typename Visit>
void Sheet::take_parts(Patches& restless, Visit visit) const {
  const Layer& front = grid_.front(tile_);
  for (int row = 0; row < patches_per_side; ++row) {
    const std::uint64_t known = restless[1 + row] & front.has_quarters[row];
    restless[1 + row] ^= known;
    for (std::uint64_t left = known; left != 0; left &= left - 1) {
      const int patch = std::countr_zero(left);
      const unsigned across = front.quarters[row][patch] % 16;
      const unsigned down = front.quarters[row][patch] / 16;
      const int x = std::countr_zero(across);
      const int y = std::countr_zero(down);
      visit(CellRect{patch * patch_side + x * quarter_side, (1 + row) * patch_side + y * quarter_side,
                     static_cast<int>(std::bit_width(across >> x)) * quarter_side,
                     static_cast<int>(std::bit_width(down >> y)) * quarter_side});
    }
  }
}

}  // namespace petri::packed
