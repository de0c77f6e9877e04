#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "base/big_count.h"
#include "life/block.h"

namespace petri {

class PatternNode;
// Null is an empty square. No node is empty.
using NodePtr = std::shared_ptr<const PatternNode>;
// North-west, north-east, south-west, south-east: bit 0 of an index is east and bit 1 is south.
using Quadrants = std::array<NodePtr, 4>;

// An immutable square of 2^level cells a side: a Block, or four smaller squares. Equal squares may
// be one node, so a tree can describe far more cells than would fit in memory. Work that walks a
// whole tree must therefore remember the nodes that it has seen.
class PatternNode {
 public:
  static constexpr int max_level = 63;

  // Both give null if there are no cells. Children must all be one level below `level`.
  static NodePtr leaf(Block block);
  static NodePtr branch(int level, Quadrants children);

  int level() const { return level_; }
  bool is_leaf() const { return level_ == Block::level; }
  const Block& block() const;
  const Quadrants& children() const;

  const BigCount& population() const { return population_; }
  // The first and last column and row that hold a cell, counted from the square's corner.
  CellPoint first() const { return first_; }
  CellPoint last() const { return last_; }
  std::uint8_t max_state() const { return max_state_; }
  // How many blocks a walk that shares nothing would visit.
  double block_count() const { return block_count_; }

 private:
  struct Leaf;
  struct Branch;

  BigCount population_;
  CellPoint first_;
  CellPoint last_;
  double block_count_ = 1;
  std::uint8_t level_ = Block::level;
  std::uint8_t max_state_ = 1;
};

struct PatternNode::Leaf : PatternNode {
  Block cells;
};

struct PatternNode::Branch : PatternNode {
  Quadrants quadrants;
};

inline const Block& PatternNode::block() const {
  return static_cast<const Leaf*>(this)->cells;
}

inline const Quadrants& PatternNode::children() const {
  return static_cast<const Branch*>(this)->quadrants;
}

// A square's corner may lie outside the range of cells, so corners add and subtract modulo 2^64.
constexpr CellPoint wrapping_sum(CellPoint a, CellPoint b) {
  using Unsigned = std::uint64_t;
  return {static_cast<std::int64_t>(static_cast<Unsigned>(a.x) + static_cast<Unsigned>(b.x)),
          static_cast<std::int64_t>(static_cast<Unsigned>(a.y) + static_cast<Unsigned>(b.y))};
}
constexpr CellPoint wrapping_difference(CellPoint a, CellPoint b) {
  return wrapping_sum(wrapping_sum(a, {~b.x, ~b.y}), {1, 1});
}

// The corner of one quadrant of the square at `corner`.
constexpr CellPoint quadrant_corner(CellPoint corner, int level, int quadrant) {
  const std::int64_t half = std::int64_t{1} << (level - 1);
  return wrapping_sum(corner, {(quadrant & 1) * half, (quadrant >> 1) * half});
}

// The bounds of a node's cells when its square is at `corner`.
inline CellRect node_bounds(const PatternNode& node, CellPoint corner) {
  return CellRect::spanning(wrapping_sum(corner, node.first()), wrapping_sum(corner, node.last()));
}

}  // namespace petri
