#pragma once

#include <array>
#include <cstdint>

#include "engines/kernels/column_kernel.h"
#include "engines/packed/tile_grid.h"
#include "life/rules/life_like.h"

// The vectorised parts of the packed engine. The stepping kernels read the front layer, write
// the back one, and keep the tile's `changed` and the back layer's `occupied` up to date.
namespace petri::packed {

struct Burst {
  const TileGrid* grid;
  const ColumnKernel* kernel;
  const LifeLike* rule;  // Null unless the dense kernel runs it.
  int generations;
  bool from_odd_generation;
};

// For busy places: one rectangle of squares. If that is a whole tile of full height, it copies the
// sides too.
struct DenseJob {
  Tile* tile = nullptr;
  CellRect squares;
  bool is_ring = false;            // It goes right round a torus, so it has no halo at the sides.
  const Tile* upcoming = nullptr;  // A tile to fetch into the cache meanwhile.
};
inline constexpr std::size_t dense_scratch_bytes = std::size_t{208} << 10;
void step_dense(const Burst& burst, const DenseJob& job, std::uint8_t* scratch);

// The same for the other Life-like rules, with any rectangle. It leaves the cells in plain rows.
std::size_t plain_scratch_bytes(int planes);
void step_plainly(const Burst& burst, Tile& tile, const CellRect& squares, std::uint8_t* scratch);

// For everything else: some squares of one tile, under any rule. It also keeps the back layer's
// `restless` up to date. The scratch memory starts as zeros, and is for this kernel alone.
std::size_t strip_scratch_bytes(int planes);
struct StripWork {
  std::int64_t runs = 0;
  std::int64_t rows = 0;
};
// Returns what its last step of two generations took.
StripWork step_strips(const Burst& burst, Tile& tile, const SquareMask& squares,
                      std::uint8_t* scratch);

int vector_bits();

// For each byte of a stored row, how many of the bits in `mask` are set there in `rows` rows (at
// most 31).
using ByteCounts = std::array<std::uint8_t, row_bytes>;
ByteCounts count_by_byte(const std::uint8_t* first_row, int rows, std::uint8_t mask);

}  // namespace petri::packed
