#include "engines/packed/tile_plan.h"

#include <bit>
#include <span>

#include "base/cpu.h"
#include "engines/packed/slice.h"

namespace petri::packed {
namespace {

CellRect awake_bounds(const Tile& tile) {
  CellRect busy;
  for (int row = 0; row < squares_per_side; ++row) {
    if (const std::uint64_t bits = tile.awake[row]; bits != 0) {
      busy = busy.united(CellRect::spanning({std::countr_zero(bits) / 2, row},
                                            {(63 - std::countl_zero(bits)) / 2, row}));
    }
  }
  return busy;
}

std::int64_t strips_cost(const Tile& tile, std::int64_t awake_squares, const ColumnKernel& kernel) {
  // The first guess is a low one, so that strips get a try.
  const float patch_cost = tile.busy_patch_cost > 0
                               ? tile.busy_patch_cost
                               : static_cast<float>(2 + 4 * kernel.planes() + 2 * kernel.cost());
  return 60 + awake_squares * (2 + kernel.planes()) +
         static_cast<std::int64_t>(patch_cost * static_cast<float>(tile.busy_patches));
}

}  // namespace

TilePlan plan_tile(Tile& tile, const TileGrid& grid, const ColumnKernel& kernel,
                   std::optional<int> vector_bits) {
  const auto awake_squares = static_cast<std::int64_t>(count_bits(tile.awake));
  TilePlan best{&tile, {}, strips_cost(tile, awake_squares, kernel)};
  constexpr std::int64_t too_little_to_gain = 200;
  if (kernel.steps() == nullptr || best.cost < too_little_to_gain) return best;
  // A patch wakes at most four squares. Any more are awake only because nothing is known of them,
  // which a rectangle would not mend.
  if (awake_squares > 8 * tile.busy_patches) return best;
  const auto consider = [&](const CellRect& squares, std::int64_t cost, bool is_ring = false) {
    // A rectangle has its halo to fetch, however small it is.
    constexpr std::int64_t halo_cost = 60;
    if (halo_cost + cost < best.cost) best = {&tile, squares, halo_cost + cost, is_ring};
  };
  const CellRect busy = awake_bounds(tile);
  if (!vector_bits) {
    consider(busy, (busy.width + 1) * (busy.height + 1) * (5 + 7 * kernel.cost()));
    return best;
  }
  const auto consider_dense = [&, bits = *vector_bits](const CellRect& squares, bool is_ring) {
    consider(squares, dense_cost(Slice::of(grid, tile.cells_of(squares), is_ring, bits), bits),
             is_ring);
  };
  consider_dense(busy, false);
  if (const std::int64_t width = tile.area.width; grid.is_torus() && width == grid.extent().width &&
                                                  width % slot_cells_for(*vector_bits) == 0) {
    consider_dense({0, busy.y, ceil_div(width, square_side), busy.height}, true);
  }
  return best;
}

void learn_cost(Tile& tile, const ColumnKernel& kernel, const StripWork& work) {
  if (work.runs == 0 || tile.busy_patches == 0) return;
  // Measured with AVX2, for the eight steps of a full burst.
  const std::int64_t cost = 5 * work.runs + work.rows * (kernel.planes() + kernel.cost()) / 5;
  tile.busy_patch_cost = static_cast<float>(cost) / static_cast<float>(tile.busy_patches);
}

std::optional<TilePlan> split_plan(TilePlan& plan, std::int64_t bands) {
  const auto awake = std::span(plan.tile->awake).first(plan.end_row).subspan(plan.first_row);
  const std::uint64_t share = count_bits(awake) / bands;
  std::size_t rows = 3;  // Fewer would be too much halo.
  while (rows < awake.size() && count_bits(awake.first(rows)) < share) ++rows;
  if (rows >= awake.size() || count_bits(awake.subspan(rows)) == 0) return std::nullopt;
  TilePlan rest = plan;
  rest.first_row = plan.end_row = plan.first_row + static_cast<int>(rows);
  plan.cost /= bands;
  rest.cost -= plan.cost;
  for (TilePlan* const part : {&plan, &rest}) {
    part->dense_squares = part->dense_squares.intersected(
        {0, part->first_row, squares_per_side, part->end_row - part->first_row});
  }
  return rest;
}

}  // namespace petri::packed
