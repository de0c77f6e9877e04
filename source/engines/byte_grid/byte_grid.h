#pragma once

#include <vector>

#include "base/os/memory.h"
#include "engines/byte_grid/byte_rows.h"
#include "life/topology.h"

namespace petri {

// Two buffers of a byte a cell, with 0,0 at the board's top left. Each row has one ghost cell at
// either end, and the board one ghost row above and below. They are filled from the topology, so
// the kernel never tests for an edge.
//
// A row is padded to whole vectors and then by one more, which holds the next row's left ghost.
class ByteGrid {
 public:
  ByteGrid() = default;
  // Throws MemoryError.
  explicit ByteGrid(const Topology& topology);

  static double memory_bytes(CellSize size);

  ByteRows current() const { return current_; }
  ByteRows next() const { return next_; }

  // Call it for each band of next() as it is made, while it is still in the cache.
  void finish_rows(std::int64_t top, std::int64_t count) const;
  // Makes next() current, once all its rows are finished.
  void swap();
  // Call it after changing current().
  void refresh_ghosts() const;

 private:
  // A line of ghosts that copy a line of cells. All are offsets in bytes.
  struct GhostRun {
    std::ptrdiff_t ghost, ghost_step, cell, cell_step;
    std::int64_t length;
  };

  void add_ghost_runs(const Topology& topology, CellPoint start, CellPoint step,
                      std::int64_t length);
  void copy_ghost_runs() const;
  void wrap_rows(ByteRows rows, std::int64_t count) const;

  CellSize size_;
  Pages pages_;
  ByteRows current_;
  ByteRows next_;
  // Whether each row's ghosts are its own two ends. Those ghosts are then in no run.
  bool rows_wrap_ = false;
  std::vector<GhostRun> ghost_runs_;
};

}  // namespace petri
