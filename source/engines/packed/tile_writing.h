#pragma once

#include "base/checkpoint.h"
#include "engines/packed/burst_runner.h"
#include "life/soup.h"

namespace petri::packed {

// Changes the front layer in bulk, a tile to a thread. Coordinates are the grid's.
struct TileWriter {
  TileGrid& grid;
  BurstRunner& bursts;
  const Workers& workers;

  // `cells` must lie within the grid's extent.
  void paste(const Pattern& cells, Blend blend) const;
  void clear(const CellRect& area) const;
  void fill(const Soup& soup, const Checkpoint& checkpoint) const;
};

// The memory that TileWriter::fill takes.
double filled_board_bytes(CellSize board, int planes);

}  // namespace petri::packed
