#include "engines/packed/tile_plan.h"

#include <bit>
#include <span>

#include "base/cpu.h"

namespace petri::packed {
namespace {

std::int64_t count_awake(const Tile& tile, std::uint64_t columns) {
  std::int64_t count = 0;
  for (std::uint64_t row : tile.awake) {
    if ((row & columns) != 0) count += std::popcount(row & columns);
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
  return 60 + count_awake(tile, UINT64_MAX) * (2 + planes) +
         busy_patches * (5 + 7 * planes + 3 * row_cost);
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
  const std::int64_t square_cost = best.cost / (1 + count_awake(tile, UINT64_MAX)) + 1;
  constexpr std::int64_t smallest_dense_cost = 2 * square_side;
  if (best.cost <= smallest_dense_cost) return best;

  const CellRect busy = awake_bounds(tile);
  // A torus that is a whole number of vectors round would need one more just for the halo.
  if (const std::int64_t width = tile.area.width;
      grid.is_torus() && width == grid.extent().width && width % vector_bits == 0) {
    const std::int64_t cost = width / vector_bits * (busy.height + 1) * square_side;
    if (cost < best.cost) best = {&tile, {0, busy.y, width / square_side, busy.height}, cost, true};
  }
  // Try covering all the busy columns with whole vectors, and all but the last few.
  const std::int64_t vector_squares = vector_bits / square_side;
  const std::int64_t enough = ceil_div(busy.width + 1, vector_squares);
  for (std::int64_t vectors = std::max<std::int64_t>(enough - 1, 1); vectors <= enough; ++vectors) {
    const std::int64_t width = vectors * vector_squares - 1;
    const CellRect dense{std::min(busy.x, squares_per_side - width), busy.y, width, busy.height};
    const std::uint64_t covered = square_columns(dense.x * square_side, width * square_side);
    const std::int64_t cost =
        vectors * (busy.height + 1) * square_side + count_awake(tile, ~covered) * square_cost;
    if (cost < best.cost) best = {&tile, dense, cost};
  }
  return best;
}

}  // namespace petri::packed
