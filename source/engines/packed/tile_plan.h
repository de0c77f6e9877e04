#pragma once

#include <cstdint>
#include <optional>

#include "engines/kernels/column_kernel.h"
#include "engines/packed/tile_grid.h"

namespace petri::packed {

// How a tile's awake squares are shared between the two kernels.
struct TilePlan {
  Tile* tile = nullptr;
  CellRect dense_squares;  // May be empty. Awake squares outside it go in strips.
  std::int64_t cost = 0;   // In rows of one vector: about 35 ns each for a full burst.
  bool is_ring = false;    // See DenseJob.
  // The rows of squares that it covers. Threads may share a tile.
  int first_row = 0;
  int end_row = squares_per_side;
};

// Picks the cheapest way, for a rule that the dense kernel runs.
TilePlan plan_tile(Tile& tile, const TileGrid& grid, int vector_bits);
// The same for any other rule.
TilePlan plan_other_tile(Tile& tile, const TileGrid& grid, const ColumnKernel& kernel);

// Leaves `plan` with the first of so many bands of rows, and returns the rest, if it is tall enough.
std::optional<TilePlan> split_plan(TilePlan& plan, std::int64_t bands);

}  // namespace petri::packed
