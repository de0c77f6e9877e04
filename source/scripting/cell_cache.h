#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "life/edit.h"

namespace petri {

// The 64x64 cells of a board that lie round a cell, on the grid through 0,0.
struct CachedBlock {
  Block now;
  std::array<std::uint64_t, Block::side> changed_rows{};
  bool is_changed = false;

  static CellPoint corner_for(CellPoint cell) {
    return {cell.x & -Block::side, cell.y & -Block::side};
  }

  std::uint8_t state(CellPoint cell) const { return now.state(cell.x & 63, cell.y & 63); }
  // False if it had that state.
  bool set(CellPoint cell, std::uint8_t new_state) {
    if (state(cell) == new_state) return false;
    now.set(cell.x & 63, cell.y & 63, new_state);
    changed_rows[cell.y & 63] |= bit_run(cell.x & 63, 1);
    is_changed = true;
    return true;
  }
};

// Blocks that have been copied out of an engine, with the changes that it has yet to hear of.
class CellCache {
 public:
  // Null if it is not here.
  CachedBlock* find(CellPoint cell) {
    const CellPoint corner = CachedBlock::corner_for(cell);
    if (recent_ != nullptr && corner == recent_corner_) return recent_;
    const auto found = blocks_.find(corner);
    recent_corner_ = corner;
    return recent_ = found != blocks_.end() ? &found->second : nullptr;
  }
  CachedBlock& add(CellPoint corner, Block cells);

  bool is_empty() const { return blocks_.empty(); }
  bool is_full() const;
  // What would bring the engine up to date.
  Edit changes() const;
  void clear();

 private:
  std::unordered_map<CellPoint, CachedBlock, CellPointHash> blocks_;  // By corner.
  CellPoint recent_corner_;
  CachedBlock* recent_ = nullptr;
};

}  // namespace petri
