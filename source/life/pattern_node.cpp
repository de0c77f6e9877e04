#include "life/pattern_node.h"

#include <algorithm>
#include <bit>

#include "base/cpu.h"

namespace petri {

NodePtr PatternNode::leaf(Block block) {
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (int y = 0; y < Block::side; ++y) {
    columns |= block.rows[y];
    rows |= static_cast<std::uint64_t>(block.rows[y] != 0) << y;
  }
  if (columns == 0) return nullptr;

  auto node = std::make_shared<Leaf>();
  node->population_ = count_bits(block.rows);
  node->first_ = {std::countr_zero(columns), std::countr_zero(rows)};
  node->last_ = {63 - std::countl_zero(columns), 63 - std::countl_zero(rows)};
  if (!block.states.empty()) {
    block.for_each_cell([&](int, int, std::uint8_t state) {
      node->max_state_ = std::max(node->max_state_, state);
    });
  }
  node->cells.rows = block.rows;
  if (node->max_state_ > 1) node->cells.states = std::move(block.states);
  return node;
}

NodePtr PatternNode::branch(int level, Quadrants children) {
  if (children == Quadrants{}) return nullptr;
  // Freeing a large tree is mostly waiting for each child's count of owners.
  struct PrefetchingBranch : Branch {
    ~PrefetchingBranch() {
      for (const NodePtr& child : quadrants) __builtin_prefetch(child.get());
    }
  };
  auto node = std::make_shared<PrefetchingBranch>();
  node->level_ = static_cast<std::uint8_t>(level);
  node->block_count_ = 0;
  node->first_ = {INT64_MAX, INT64_MAX};
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    const NodePtr& child = children[quadrant];
    if (!child) continue;
    const CellPoint first = quadrant_corner(child->first_, level, quadrant);
    const CellPoint last = quadrant_corner(child->last_, level, quadrant);
    node->first_ = {std::min(node->first_.x, first.x), std::min(node->first_.y, first.y)};
    node->last_ = {std::max(node->last_.x, last.x), std::max(node->last_.y, last.y)};
    node->population_ += child->population_;
    node->block_count_ += child->block_count_;
    node->max_state_ = std::max(node->max_state_, child->max_state_);
  }
  node->quadrants = std::move(children);
  return node;
}

}  // namespace petri
