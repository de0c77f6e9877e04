#include "life/pattern.h"

#include <unordered_set>

#include "base/error.h"
#include "life/node_memo.h"
#include "life/pattern_size.h"

namespace petri {
namespace {

[[noreturn]] void refuse_far_cells() {
  throw Error("cells would lie outside the coordinate range of about ±2^62");
}

// The node of `level` on the root's own grid that holds the cell at `offset` from its corner.
NodePtr node_holding(const NodePtr& root, CellPoint offset, int level) {
  const auto x = static_cast<std::uint64_t>(offset.x);
  const auto y = static_cast<std::uint64_t>(offset.y);
  if (!root || (x | y) >> std::max(level, root->level()) != 0) return nullptr;
  const NodePtr* inner = &root;
  while (*inner && (*inner)->level() > level) {
    const int bit = (*inner)->level() - 1;
    inner = &(*inner)->children()[(x >> bit & 1) + 2 * (y >> bit & 1)];
  }
  NodePtr node = *inner;
  while (node && node->level() < level) node = PatternNode::branch(node->level() + 1, {node});
  return node;
}

// The four nodes of the pattern's own grid that a square at `corner` overlaps.
Quadrants nodes_under(const Pattern& pattern, CellPoint corner, int level) {
  const CellPoint offset = wrapping_difference(corner, pattern.origin());
  const auto side = static_cast<std::int64_t>(std::uint64_t{1} << level);
  Quadrants nodes;
  for (int at = 0; at < 4; ++at) {
    const CellPoint step{(at & 1) != 0 ? side : 0, (at & 2) != 0 ? side : 0};
    nodes[at] = node_holding(pattern.root(), wrapping_sum(offset, step), level);
  }
  return nodes;
}

// The 64x64 cells that start at dx, dy within four leaves.
Block block_across(const Quadrants& leaves, int dx, int dy) {
  Block result;
  for (int at = 0; at < 4; ++at) {
    if (!leaves[at]) continue;
    const Block& source = leaves[at]->block();
    const int left = (at & 1) * Block::side - dx;
    const int top = (at >> 1) * Block::side - dy;
    if (left == Block::side) continue;
    for (int y = std::max(top, 0); y < std::min(top, 0) + Block::side; ++y) {
      const std::uint64_t row = source.rows[y - top];
      std::uint64_t bits = left > 0 ? row << left : row >> -left;
      result.rows[y] |= bits;
      for (; bits != 0 && !source.states.empty(); bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        result.set(x, y, source.state(x - left, y - top));
      }
    }
  }
  return result;
}

// Cuts squares that lie at one offset from a tree's grid.
class Regridder {
 public:
  Regridder(CellPoint offset, BlockCounter counter) : offset_(offset), counter_(counter) {}

  NodePtr across(const Quadrants& nodes, int level) {
    if (((offset_.x | offset_.y) & bit_run(0, level)) == 0) return nodes[0];
    if (nodes == Quadrants{}) return nullptr;
    const auto compute = [&] {
      if (level > Block::level) {
        return branch_of(level, [&](int at) { return across(under(nodes, level, at), level - 1); });
      }
      counter_.count();
      return PatternNode::leaf(block_across(nodes, offset_.x & 63, offset_.y & 63));
    };
    return memo_.get(
        {memo_key(nodes[0]), memo_key(nodes[1]), memo_key(nodes[2]), memo_key(nodes[3])}, compute);
  }

 private:
  // Of the sixteen children of `nodes`, the four that one quadrant of the result overlaps.
  Quadrants under(const Quadrants& nodes, int level, int quadrant) const {
    Quadrants result;
    for (int at = 0; at < 4; ++at) {
      const auto x = (offset_.x >> (level - 1) & 1) + (quadrant & 1) + (at & 1);
      const auto y = (offset_.y >> (level - 1) & 1) + (quadrant >> 1) + (at >> 1);
      const NodePtr& parent = nodes[x / 2 + y / 2 * 2];
      if (parent) result[at] = parent->children()[x % 2 + y % 2 * 2];
    }
    return result;
  }

  CellPoint offset_;
  BlockCounter counter_;
  NodeMemo<4> memo_;
};

void visit_blocks(const NodePtr& node, CellPoint corner, const CellRect& within,
                  const Pattern::BlockVisitor& visit) {
  if (!node || node_bounds(*node, corner).intersected(within).empty()) return;
  if (node->is_leaf()) return visit(corner, node->block());
  for (int at = 0; at < 4; ++at) {
    visit_blocks(node->children()[at], quadrant_corner(corner, node->level(), at), within, visit);
  }
}

std::size_t unseen_bytes(const NodePtr& node, std::unordered_set<const PatternNode*>& seen) {
  if (!node || (node.use_count() > 1 && !seen.insert(node.get()).second)) return 0;
  if (node->is_leaf())
    return pattern_leaf_bytes + (node->max_state() > 1 ? Block::side * Block::side : 0);
  std::size_t bytes = pattern_branch_bytes;
  for (const NodePtr& child : node->children()) __builtin_prefetch(child.get());
  for (const NodePtr& child : node->children()) bytes += unseen_bytes(child, seen);
  return bytes;
}

}  // namespace

Pattern::Pattern(NodePtr root, CellPoint origin) : root_(std::move(root)), origin_(origin) {
  if (!root_) return;
  const CellPoint first = wrapping_sum(origin_, root_->first());
  const CellPoint last = wrapping_sum(origin_, root_->last());
  const CellRect range = CellRect::everything();
  if (!range.contains(first) || !range.contains(last) || first.x > last.x || first.y > last.y) {
    refuse_far_cells();
  }
  // A root with one child only makes every walk longer.
  while (!root_->is_leaf() && std::ranges::count(root_->children(), nullptr) == 3) {
    int at = 0;
    while (!root_->children()[at]) ++at;
    origin_ = quadrant_corner(origin_, root_->level(), at);
    root_ = NodePtr(root_->children()[at]);
  }
}

std::size_t Pattern::memory_bytes() const {
  std::unordered_set<const PatternNode*> seen;
  return unseen_bytes(root_, seen);
}

std::uint8_t Pattern::state_at(CellPoint cell) const {
  const CellPoint offset = wrapping_difference(cell, origin_);
  const NodePtr leaf = node_holding(root_, offset, Block::level);
  return leaf ? leaf->block().state(offset.x & 63, offset.y & 63) : 0;
}

Block Pattern::block_at(CellPoint corner) const {
  const CellPoint offset = wrapping_difference(corner, origin_);
  return block_across(nodes_under(*this, corner, Block::level), offset.x & 63, offset.y & 63);
}

NodePtr Pattern::square_at(CellPoint corner, int level, const Checkpoint& checkpoint) const {
  const Quadrants nodes = nodes_under(*this, corner, level);
  return Regridder(wrapping_difference(corner, origin_), {checkpoint, block_count()})
      .across(nodes, level);
}

void Pattern::for_each_block(const BlockVisitor& visit, const CellRect& within) const {
  visit_blocks(root_, origin_, within, visit);
}

void Pattern::for_each_cell(const std::function<void(CellPoint, std::uint8_t)>& visit) const {
  for_each_block([&](CellPoint corner, const Block& block) {
    block.for_each_cell([&](int x, int y, std::uint8_t state) {
      visit(corner + CellPoint{x, y}, state);
    });
  });
}

Pattern Pattern::translated(CellPoint by) const {
  return {root_, wrapping_sum(origin_, by)};
}

bool operator==(const Pattern& a, const Pattern& b) {
  if (a.bounds() != b.bounds() || a.population() != b.population()) return false;
  if (a.empty()) return true;
  NodeMemo<2, bool> memo;
  const std::function<bool(const NodePtr&, const NodePtr&)> same = [&](const NodePtr& x,
                                                                       const NodePtr& y) {
    if (x == y || !x || !y) return x == y;
    if (!x->is_leaf()) {
      return memo.get({memo_key(x), memo_key(y)},
                      [&] { return std::ranges::equal(x->children(), y->children(), same); });
    }
    bool equal = x->block().rows == y->block().rows && x->max_state() == y->max_state();
    if (equal && x->max_state() > 1) {
      x->block().for_each_cell([&](int column, int row, std::uint8_t state) {
        equal = equal && y->block().state(column, row) == state;
      });
    }
    return equal;
  };
  return same(a.root_, b.square_at(a.origin_, a.root_->level()));
}

}  // namespace petri
