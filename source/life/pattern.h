#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "base/big_count.h"
#include "base/checkpoint.h"
#include "base/geometry.h"
#include "life/pattern_node.h"

namespace petri {

// Cells at their places on the plane: an immutable quadtree of Blocks that is cheap to copy, move
// about and share between threads. A soup costs about 1.3 bits a cell, empty space costs nothing,
// and a macrocell file stays as small as it is on disk. PatternBuilder makes one.
class Pattern {
 public:
  Pattern() = default;
  // `origin` is the root's top-left corner. Throws an Error if a cell would be out of range.
  Pattern(NodePtr root, CellPoint origin);

  const NodePtr& root() const { return root_; }
  CellPoint origin() const { return origin_; }

  bool empty() const { return !root_; }
  BigCount population() const { return root_ ? root_->population() : 0; }
  // An empty rectangle if there are no cells.
  CellRect bounds() const { return root_ ? node_bounds(*root_, origin_) : CellRect{}; }
  std::uint8_t max_state() const { return root_ ? root_->max_state() : 0; }
  // How many times for_each_block would call. Check it before expanding a pattern from a file.
  double block_count() const { return root_ ? root_->block_count() : 0; }
  // Shared nodes count once. Walks the tree.
  std::size_t memory_bytes() const;

  std::uint8_t state_at(CellPoint cell) const;
  // The 64x64 cells from any corner.
  Block block_at(CellPoint corner) const;

  // Visits each stored block that has a cell near `within`, whole and in no useful order. Blocks
  // lie on a 64-cell grid through origin().
  using BlockVisitor = std::function<void(CellPoint corner, const Block&)>;
  void for_each_block(const BlockVisitor& visit,
                      const CellRect& within = CellRect::everything()) const;
  void for_each_cell(const std::function<void(CellPoint, std::uint8_t state)>& visit) const;

  // Throws an Error if a cell would be out of range.
  Pattern translated(CellPoint by) const;
  // With the top-left corner of its bounds at `corner`.
  Pattern moved_to(CellPoint corner) const { return translated(corner - bounds().corner()); }

  // The square of 2^level cells from any corner, for code that needs a tree on its own grid.
  // Sharing survives, as it does in everything in pattern_ops.h.
  NodePtr square_at(CellPoint corner, int level, const Checkpoint& checkpoint = {}) const;

  // The same cells in the same places.
  friend bool operator==(const Pattern& a, const Pattern& b);

 private:
  NodePtr root_;
  CellPoint origin_;
};

}  // namespace petri
