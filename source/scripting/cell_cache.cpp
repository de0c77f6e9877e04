#include "scripting/cell_cache.h"

#include <utility>

#include "life/pattern_builder.h"

namespace petri {

CachedBlock& CellCache::add(CellPoint corner, Block cells) {
  recent_corner_ = corner;
  recent_ = &blocks_[corner];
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
  for (const auto& [corner, block] : blocks_) {
    if (!block.is_changed) continue;
    Block gone;
    Block come = block.now;
    for (int y = 0; y < Block::side; ++y) {
      gone.rows[y] = block.changed_rows[y] & ~block.now.rows[y];
      come.rows[y] &= block.changed_rows[y];
    }
    erased.push_back({corner, PatternNode::leaf(std::move(gone))});
    added.push_back({corner, PatternNode::leaf(std::move(come))});
  }
  return {.erased = pattern_from_leaves(std::move(erased)),
          .added = pattern_from_leaves(std::move(added))};
}

void CellCache::clear() {
  blocks_ = decltype(blocks_)();  // With its buckets, which each later clear() would go through.
  recent_ = nullptr;
}

}  // namespace petri
