#pragma once

#include <cstdint>
#include <vector>

#include "base/os/memory.h"
#include "engines/byte_grid/byte_rows.h"
#include "life/topology.h"

namespace petri {

// Two buffers of a byte a cell, with 0,0 at the board's top left. All round the board lies a border
// of ghost cells, as wide as the rule's reach. They are filled from the topology, so the kernel
// never tests for an edge.
//
// A row is padded to whole vectors, and then by enough more to hold its own right ghosts and the
// next row's left ones.
class ByteGrid {
 public:
  ByteGrid() = default;
  // Throws MemoryError.
  ByteGrid(const Topology& topology, int reach);

  static double memory_bytes(CellSize size, int reach);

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
    std::int64_t ghost, ghost_step, cell, cell_step;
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
  int reach_ = 1;
  // Whether each row's ghosts are just the cells at its ends. Those ghosts are then in no run.
  bool rows_wrap_ = false;
  std::vector<GhostRun> ghost_runs_;
};

}  // namespace petri
