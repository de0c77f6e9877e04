#include "engines/packed/tile_plan.h"

#include <bit>
#include <span>

#include "base/cpu.h"
#include "engines/packed/slice.h"

namespace petri::packed {
namespace {

std::int64_t count_awake(const Tile& tile) {
  std::int64_t count = 0;
  for (std::uint64_t row : tile.awake) {
    if (row != 0) count += std::popcount(row);
  }
  return count;
}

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

std::int64_t strips_cost(const Tile& tile, std::int64_t busy_patches, int planes, int row_cost) {
  return 60 + count_awake(tile) * (2 + planes) + busy_patches * (5 + 7 * planes + 3 * row_cost);
}

}  // namespace

TilePlan plan_other_tile(Tile& tile, const TileGrid& grid, const ColumnKernel& kernel) {
  const CellRect busy = awake_bounds(tile);
  const auto cost_of = [&](std::int64_t patches) {
    return strips_cost(tile, patches, kernel.planes(), kernel.cost());
  };
  const std::int64_t plain_cost =
      30 + (busy.width + 1) * (busy.height + 1) * (5 + 7 * kernel.cost());
  if (kernel.steps() != nullptr && plain_cost < cost_of(tile.busy_patches))
    return {&tile, busy, plain_cost};
  PatchMask due = grid.front(tile).restless;
  for (int row = 0; row < patches_per_side; ++row) due[row] &= tile.awake[row / 2] * 3;
  return {&tile, {}, cost_of(static_cast<std::int64_t>(count_bits(due)))};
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

TilePlan plan_tile(Tile& tile, const TileGrid& grid, int vector_bits) {
  TilePlan best{&tile, {}, strips_cost(tile, tile.busy_patches, 1, 1)};
  // A rectangle has its halo to fetch, however small it is.
  constexpr std::int64_t halo_cost = 40;
  if (best.cost <= 2 * halo_cost) return best;

  const CellRect busy = awake_bounds(tile);
  const auto consider = [&](const CellRect& squares, bool is_ring) {
    const Slice whole = Slice::of(grid, tile.cells_of(squares), is_ring, vector_bits);
    const std::int64_t cost = halo_cost + dense_cost(whole, vector_bits);
    if (cost < best.cost) best = {&tile, squares, cost, is_ring};
  };
  consider(busy, false);
  if (const std::int64_t width = tile.area.width;
      grid.is_torus() && width == grid.extent().width && width % slot_cells_for(vector_bits) == 0) {
    consider({0, busy.y, ceil_div(width, square_side), busy.height}, true);
  }
  return best;
}

}  // namespace petri::packed
