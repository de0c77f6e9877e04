#include "scripting/cell_cache.h"

#include <utility>

#include "life/pattern_builder.h"

namespace petri {

CachedBlock& CellCache::add(CellPoint corner, Block cells) {
  recent_ = &blocks_[corner];
  recent_->corner = corner;
  recent_->now = std::move(cells);
  return *recent_;
}

bool CellCache::is_full() const {
  constexpr std::size_t most_blocks = 1 << 17;  // 140 MiB of two-state cells.
  return blocks_.size() >= most_blocks;
}

Edit CellCache::changes() const {
  std::vector<PlacedLeaf> erased;
  std::vector<PlacedLeaf> added;
  for (const CachedBlock* const block : changed_) {
    Block gone;
    Block come = block->now;
    for (int y = 0; y < Block::side; ++y) {
      gone.rows[y] = block->changed_rows[y] & ~block->now.rows[y];
      come.rows[y] &= block->changed_rows[y];
    }
    erased.push_back({block->corner, PatternNode::leaf(std::move(gone))});
    added.push_back({block->corner, PatternNode::leaf(std::move(come))});
  }
  return {.erased = pattern_from_leaves(std::move(erased)),
          .added = pattern_from_leaves(std::move(added))};
}

void CellCache::forget_changes() {
  for (CachedBlock* const block : changed_) {
    block->changed_rows = {};
    block->is_changed = false;
  }
  changed_.clear();
  population_change_ = 0;
}

void CellCache::clear() {
  // The buckets go too, or each later clear() would pass through them all.
  if (!blocks_.empty()) *this = CellCache();
}

}  // namespace petri
