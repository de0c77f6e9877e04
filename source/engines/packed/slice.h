#pragma once

#include <cstdint>

#include "engines/packed/tile_grid.h"

namespace petri::packed {

// The dense kernel works on lines of 64 slots (see interleaving-inl.h). A line holds at least one
// row of a tile. With AVX-512 that is two vectors, whose sums all fit in registers. Narrower
// vectors go over a line in parts anyway, and then eight of them need the fewest shuffles.
inline constexpr int line_slots = 64;
constexpr int slot_cells_for(int vector_bits) {
  return vector_bits == 256 ? 32 : 16;
}

// A rectangle that is narrower than a line, with its halo, is cut into bands that lie side by side:
//
//   | a a a |
//   | b b b |   ->   | a a a | b b b | c c c |  |
//   | c c c |
//
// One that would leave much of the line unused is first cut into upright slices that do not.
struct Slice {
  CellRect cells;  // Within the tile. They start on a patch.
  int margin;      // The halo at each side. A ring has none, and is a whole number of slots wide.
  int slot_cells;
  bool goes_round;  // It has the whole height of a torus.

  static Slice of(const TileGrid& grid, const CellRect& cells, bool is_ring, int vector_bits);

  CellRect window(int generations) const {
    return {cells.x - margin, cells.y - generations, cells.width + 2 * margin,
            cells.height + 2 * generations};
  }
  int band_slots() const { return static_cast<int>(ceil_div(window(0).width, slot_cells)); }
  int bands() const { return line_slots / band_slots(); }
  // The height of a band, which is even.
  int lines(int generations) const;
  // A word that has a bit for that slot of each band.
  std::uint64_t in_each_band(std::int64_t slot) const;
};

// The leftmost slice of the cheapest way to cut `whole`.
Slice first_slice(const Slice& whole);
// What is left of `whole`, which may be nothing.
Slice after_slice(const Slice& whole, const Slice& first);
// Of all its slices, in the units of TilePlan::cost.
std::int64_t dense_cost(const Slice& whole, int vector_bits);

}  // namespace petri::packed
