#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "life/edit.h"

namespace petri {

// 64x64 cells of a board, on the grid through 0,0.
struct CachedBlock {
  CellPoint corner;
  Block now;
  std::array<std::uint64_t, Block::side> changed_rows{};
  bool is_changed = false;

  static CellPoint corner_for(CellPoint cell) {
    return {cell.x & -Block::side, cell.y & -Block::side};
  }

  std::uint8_t state(CellPoint cell) const { return now.state(cell.x & 63, cell.y & 63); }
};

// Blocks that have been copied out of an engine, with the changes that it has yet to hear of.
class CellCache {
 public:
  // Null if it is not here.
  CachedBlock* find(CellPoint cell) {
    const CellPoint corner = CachedBlock::corner_for(cell);
    if (recent_ != nullptr && corner == recent_->corner) return recent_;
    const auto found = blocks_.find(corner);
    return recent_ = found != blocks_.end() ? &found->second : nullptr;
  }
  CachedBlock& add(CellPoint corner, Block cells);
  // False if the cell, which is in that block, had that state.
  bool set(CachedBlock& block, CellPoint cell, std::uint8_t state) {
    const std::uint8_t old = block.state(cell);
    if (old == state) return false;
    population_change_ += int{state != 0} - int{old != 0};
    if (!block.is_changed) changed_.push_back(&block);
    block.is_changed = true;
    block.now.set(cell.x & 63, cell.y & 63, state);
    block.changed_rows[cell.y & 63] |= bit_run(cell.x & 63, 1);
    return true;
  }

  bool is_empty() const { return blocks_.empty(); }
  bool is_full() const;
  bool has_changes() const { return !changed_.empty(); }
  std::int64_t population_change() const { return population_change_; }
  // What would bring the engine up to date.
  Edit changes() const;
  void forget_changes();
  void clear();

 private:
  std::unordered_map<CellPoint, CachedBlock, CellPointHash> blocks_;  // By corner.
  std::vector<CachedBlock*> changed_;
  CachedBlock* recent_ = nullptr;
  std::int64_t population_change_ = 0;
};

}  // namespace petri
