#pragma once

#include <cstdint>

#include "engines/packed/tile_grid.h"

namespace petri::packed {

// How a tile's awake squares are shared between the two kernels.
struct TilePlan {
  Tile* tile = nullptr;
  CellRect dense_squares;  // May be empty. Awake squares outside it are stepped singly.
  std::int64_t cost = 0;   // In rows of one vector: about 0.1 µs each for a full burst.
  bool is_ring = false;    // See DenseJob.
};

// Picks the cheapest way.
TilePlan plan_tile(Tile& tile, const TileGrid& grid, int vector_bits);

}  // namespace petri::packed
