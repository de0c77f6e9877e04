#include "engines/packed/slice.h"

namespace petri::packed {
namespace {

struct SliceCut {
  Slice first;
  std::int64_t cost_cells;
};

// Besides its lines, a slice costs something to start each generation, and to copy in and out.
std::int64_t uncut_cost_cells(const Slice& slice) {
  return (slice.lines(max_burst) + 4) * line_slots * slice.slot_cells + 40 * slice.cells.height;
}

// The one cut worth trying makes room for just one more band.
SliceCut best_cut(const Slice& whole) {
  const SliceCut uncut{whole, uncut_cost_cells(whole)};
  Slice first = whole;
  first.cells.width = line_slots / (whole.bands() + 1) * whole.slot_cells - 2 * whole.margin;
  if (whole.margin == 0 || first.cells.width <= 0) return uncut;
  const std::int64_t cost_cells =
      uncut_cost_cells(first) + best_cut(after_slice(whole, first)).cost_cells;
  return cost_cells < uncut.cost_cells ? SliceCut{first, cost_cells} : uncut;
}

}  // namespace

Slice Slice::of(const TileGrid& grid, const CellRect& cells, bool is_ring, int vector_bits) {
  return {cells, is_ring ? 0 : halo, slot_cells_for(vector_bits),
          grid.is_torus() && cells.height == grid.extent().height};
}

int Slice::lines(int generations) const {
  // The kernel joins the last band to the first, which can stand in for the halo.
  const int count = bands();
  const bool joins_up = goes_round && count > 1 && cells.height % (2 * count) == 0;
  return 2 * static_cast<int>(ceil_div(window(joins_up ? 0 : generations).height, 2 * count));
}

std::uint64_t Slice::in_each_band(std::int64_t slot) const {
  std::uint64_t word = 0;
  for (int band = bands(); band-- > 0;) word |= std::uint64_t{1} << (band * band_slots() + slot);
  return word;
}

Slice first_slice(const Slice& whole) {
  return best_cut(whole).first;
}

Slice after_slice(const Slice& whole, const Slice& first) {
  Slice rest = whole;
  rest.cells.x += first.cells.width;
  rest.cells.width -= first.cells.width;
  return rest;
}

std::int64_t dense_cost(const Slice& whole, int vector_bits) {
  return best_cut(whole).cost_cells / vector_bits;
}

}  // namespace petri::packed
