#pragma once

#include "base/checkpoint.h"
#include "engines/packed/burst_runner.h"
#include "life/soup.h"
#include "life/tiling.h"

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
  void toggle(const Tiling& tiling, const Checkpoint& checkpoint) const;

 private:
  // Makes every tile of a bounded board, and has `write` change each one's front layer.
  using Write = std::function<void(const CellRect& area, const Layer& layer)>;
  void write_board(const Write& write, const Checkpoint& checkpoint) const;
};

// The memory that TileWriter::fill takes.
double filled_board_bytes(CellSize board, int planes);

}  // namespace petri::packed
