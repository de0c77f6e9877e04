#pragma once

#include <cstdint>
#include <optional>

#include "engines/packed/kernels.h"

namespace petri::packed {

// How a tile's awake squares are to be computed.
struct TilePlan {
  Tile* tile = nullptr;
  CellRect dense_squares;  // A rectangle that holds them all; or empty, if they go in strips.
  std::int64_t cost = 0;   // In rows of one vector: about 35 ns each for a full burst.
  bool is_ring = false;    // See DenseJob.
  // The rows of squares that it covers. Threads may share a tile.
  int first_row = 0;
  int end_row = squares_per_side;
  StripWork work{};  // Once it has run.
};

// Picks the cheapest way. Only rules that the dense kernel runs come with `vector_bits`.
TilePlan plan_tile(Tile& tile, const TileGrid& grid, const ColumnKernel& kernel,
                   std::optional<int> vector_bits);

// Sparks and gliders cost far less than a boiling patch, so each tile learns which it has.
void learn_cost(Tile& tile, const ColumnKernel& kernel, const StripWork& work);

// Leaves `plan` with the first of so many bands of rows, and returns the rest, if it is tall
// enough.
std::optional<TilePlan> split_plan(TilePlan& plan, std::int64_t bands);

}  // namespace petri::packed
