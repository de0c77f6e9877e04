#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "base/geometry.h"
#include "life/block.h"

// The packed engine keeps a bit a cell, in square tiles.
//
// It advances in bursts of up to 16 generations. A cell's influence travels 16 cells in that time,
// so any rectangle can be taken through a whole burst alone, in cache, given a 16-cell halo. A tile
// is 992 cells wide so that a row with its halo is 1024 bits, a whole number of vectors. Stored
// rows leave room for the halo, which stays zero:
//
//   | 2 bytes | 124 bytes: cell x is bit x % 8 of byte 2 + x / 8 | 2 bytes |
//
// A rule with more than two states has several such planes (see kernels/state_planes.h).
//
// Each tile has two layers, which swap after every burst. Where nothing within 16 cells differs
// from two bursts ago, the coming result is already in the back layer, so that place sleeps: empty
// space, still lifes and blinkers cost nothing. Changes are tracked by patches of 16x16 cells, and
// work is done by squares of 32x32.
namespace petri::packed {

inline constexpr int max_burst = 16;
inline constexpr int halo = max_burst;
inline constexpr int tile_side = 992;
inline constexpr int row_bytes = (tile_side + 2 * halo) / 8;
inline constexpr int side_bytes = halo / 8;
inline constexpr int patch_side = 16;
inline constexpr int patches_per_side = tile_side / patch_side;
inline constexpr int square_side = 32;
inline constexpr int squares_per_side = tile_side / square_side;

// A row of squares is one 4 KiB page, so a glider makes only the pages on its path resident. A last
// page holds the first plane's sides (see Layer), and lets word-sized reads run past the last row.
inline constexpr std::size_t page_bytes = std::size_t{square_side} * row_bytes;
inline constexpr std::size_t plane_bytes = (squares_per_side + 1) * page_bytes;

constexpr std::size_t tile_bytes(int planes) {
  return 2 * plane_bytes * planes;
}

// A word for each row of patches. Bit p stands for bytes 2p and 2p + 1 of the stored rows, so bits
// 0 and 63, the halo, are never set.
using PatchMask = std::array<std::uint64_t, patches_per_side>;

// A word for each row of squares. The square in column c has bit 2c + 1, that of its left patch.
using SquareMask = std::array<std::uint64_t, squares_per_side>;

inline bool any_patch(const PatchMask& mask) {
  std::uint64_t all = 0;
  for (const std::uint64_t row : mask) all |= row;
  return all != 0;
}

// Calls visit(first, count) for each run of set bits.
template <typename Visit>
[[gnu::always_inline]] inline void for_each_run(std::uint64_t bits, Visit visit) {
  while (bits != 0) {
    const int first = std::countr_zero(bits);
    const std::uint64_t carried = bits + (bits & -bits);
    visit(first, std::countr_zero(carried) - first);
    bits &= carried;
  }
}

// The bits of the 64 cells from `x` that lie within the columns of `cells`.
inline std::uint64_t bits_within(const CellRect& cells, std::int64_t x) {
  const CellRect part = cells.intersected({x, cells.y, 64, 1});
  return bit_run(part.x - x, part.width);
}

// The bits of a PatchMask row that cover `width` cells from `x`.
constexpr std::uint64_t patch_columns(std::int64_t x, std::int64_t width) {
  return bit_run(1 + x / patch_side, (x + width - 1) / patch_side - x / patch_side + 1);
}

// Of those that meet `cells`.
inline bool any_patch(const PatchMask& mask, const CellRect& cells) {
  std::uint64_t patches = 0;
  for (std::int64_t row = cells.y / patch_side; row * patch_side < cells.bottom(); ++row)
    patches |= mask[row];
  return (patches & patch_columns(cells.x, cells.width)) != 0;
}

inline void mark_patches(PatchMask& mask, const CellRect& cells) {
  for (std::int64_t row = cells.y / patch_side; row * patch_side < cells.bottom(); ++row)
    mask[row] |= patch_columns(cells.x, cells.width);
}

// The bits of a SquareMask row that cover `width` cells from `x`.
constexpr std::uint64_t square_columns(std::int64_t x, std::int64_t width) {
  const std::int64_t first = x / square_side;
  return bit_run(2 * first, 2 * ((x + width - 1) / square_side - first + 1)) & 0xAAAAAAAAAAAAAAAAU;
}

// Where in a patch something is. The low four bits stand for the quarters of its width, and the
// high four for those of its height.
using Quarters = std::uint8_t;
inline constexpr int quarter_side = patch_side / 4;
// For a row of patches, by their bits in a PatchMask.
using QuarterRow = std::array<Quarters, 64>;

struct Layer {
  std::uint8_t* rows = nullptr;
  PatchMask occupied{};  // Exactly the patches that hold a cell.
  // Two more generations change no cell that is over two cells from these. As a rule they are
  // those that differ from two generations before.
  PatchMask restless{};
  // The restless patches for which `quarters` says more. That is made for the tiles that need it.
  PatchMask has_quarters{};
  std::vector<QuarterRow> quarters;
  bool has_cells = false;
  bool has_sides = false;
  // Worked out on demand.
  std::optional<std::uint64_t> population;
  std::vector<std::uint16_t> square_populations;  // Row by row; empty when out of date.

  std::uint8_t* row(std::int64_t y, int plane = 0) const {
    return rows + plane * plane_bytes + y * row_bytes;
  }

  // If has_sides, a compact copy of the first or last patch of each row. Neighbours take their halo
  // from it: a column of `rows` would drag the whole tile through their cache.
  std::uint8_t* side(bool right, std::int64_t y) const {
    return row(tile_side) + ((right ? tile_side : 0) + y) * side_bytes;
  }

  // `cells` is as wide as the tile.
  void copy_sides(const CellRect& cells) const {
    std::uint8_t* const left = side(false, cells.y);
    std::uint8_t* const right = side(true, cells.y);
    const std::uint8_t* from = row(cells.y) + side_bytes;
    const std::int64_t across = (cells.width - 1) / patch_side * side_bytes;
    const std::int64_t end = cells.height * side_bytes;
#pragma GCC unroll 4
    for (std::int64_t at = 0; at < end; at += side_bytes, from += row_bytes) {
      std::memcpy(left + at, from, side_bytes);
      std::memcpy(right + at, from + across, side_bytes);
    }
  }

  bool has_cells_near(const CellRect& cells) const {
    return any_patch(occupied, cells);
  }

  void mark_restless(const CellRect& cells) {
    mark_patches(restless, cells);
    for (std::int64_t y = cells.y / patch_side; y * patch_side < cells.bottom(); ++y)
      has_quarters[y] &= ~patch_columns(cells.x, cells.width);
  }

  // Call after changing `rows` and `occupied`.
  void note_change() {
    has_cells = any_patch(occupied);
    has_sides = false;
    population.reset();
    square_populations.clear();
  }
};

struct Tile {
  // The cells that it holds, counted from the grid's origin. A board's last tiles may be smaller.
  CellRect area;
  std::array<Layer, 2> layers;
  std::uint32_t resident_pages = 0;  // A bit for each row of squares that has been written.

  // Where the front layer differs from two bursts ago.
  PatchMask changed{};
  // Where the front layer does not follow from the back one, which takes two bursts to wear off.
  PatchMask edited{};
  // What the coming burst must compute.
  SquareMask awake{};
  // About how many patches are truly busy: changed and restless in the last burst, or edited since.
  int busy_patches = 0;
  // What each of those cost when the tile last went in strips; 0 if it never has. See TilePlan.
  float busy_patch_cost = 0;
  bool listed_as_changed = false;
  bool listed_as_awake = false;

  CellRect own_cells() const { return CellRect::at({}, area.size()); }
  CellRect cells_of(const CellRect& squares) const {
    return own_cells().intersected({squares.x * square_side, squares.y * square_side,
                                    squares.width * square_side, squares.height * square_side});
  }

  // Between bursts this is `changed`. A burst that was broken off has yet to fill that in.
  PatchMask changing() const {
    PatchMask patches = changed;
    for (int row = 0; row < patches_per_side; ++row) patches[row] |= awake[row / 2] * 3;
    return patches;
  }
  void mark_edited(Layer& front, const CellRect& cells) {
    mark_patches(changed, cells);
    mark_patches(edited, cells);
    front.mark_restless(cells);
    const auto patches = ceil_div(cells.width, patch_side) * ceil_div(cells.height, patch_side);
    busy_patches = static_cast<int>(
        std::min<std::int64_t>(busy_patches + patches, patches_per_side * patches_per_side));
  }
};

// What a tile takes beside its cells.
inline constexpr std::size_t tile_notes_bytes =
    sizeof(Tile) + sizeof(QuarterRow) * 2 * patches_per_side;

inline std::uint64_t load_word(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

inline void store_word(std::uint8_t* bytes, std::uint64_t word) {
  std::memcpy(bytes, &word, sizeof word);
}

static_assert(std::endian::native == std::endian::little, "rows are read both as bytes and words");

}  // namespace petri::packed
