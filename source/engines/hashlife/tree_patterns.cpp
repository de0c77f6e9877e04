// Moves cells between Patterns and Trees, a distinct square at a time.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "engines/hashlife/pattern_storing.h"
#include "engines/hashlife/tree.h"
#include "life/node_memo.h"
#include "life/pattern_ops.h"
#include "life/pattern_size.h"

namespace petri::hashlife {
namespace {

// Squares up to this size can be placed by 64-bit corners, which wrap, without ambiguity.
constexpr int max_square_level = 62;

CellPoint wrapped_point(WidePoint point) {
  return {static_cast<std::int64_t>(point.x), static_cast<std::int64_t>(point.y)};
}

WidePoint corner_of(const Tree& tree) {
  const Wide half = Wide{1} << (tree.level - 1);
  return {tree.centre.x - half, tree.centre.y - half};
}

WidePoint wide_quadrant_corner(WidePoint corner, int level, int quadrant) {
  const Wide half = Wide{1} << (level - 1);
  return {corner.x + (quadrant & 1) * half, corner.y + (quadrant >> 1) * half};
}

// The part of `area` that is inside a square.
CellRect overlap(const CellRect& area, WidePoint corner, int level) {
  const auto clamped = [&](Wide offset) {
    return wrapped_point({std::clamp<Wide>(corner.x + offset, area.x, area.right()),
                          std::clamp<Wide>(corner.y + offset, area.y, area.bottom())});
  };
  const CellPoint from = clamped(0);
  const CellPoint size = clamped(Wide{1} << level) - from;
  return CellRect::at(from, {size.x, size.y});
}

class Paster {
 public:
  Paster(NodeStore& store, const Pattern& cells, Blend blend)
      : store_(store), cells_(cells), blend_(blend) {}

  Id paste_into(const Tree& tree) {
    square_level_ = std::min({tree.level, cells_.root()->level(), max_square_level});
    std::vector<NodePtr> squares;
    cut_squares(corner_of(tree), tree.level, squares);
    const std::vector<Id> ids = store_squares(store_, squares, square_level_);
    const Id* next = ids.data();
    return blend_squares(tree.root, corner_of(tree), tree.level, next);
  }

 private:
  bool is_touched(WidePoint corner, int level) const {
    return !overlap(cells_.bounds(), corner, level).empty();
  }

  // Cuts the pattern along the tree's grid.
  void cut_squares(WidePoint corner, int level, std::vector<NodePtr>& squares) const {
    if (!is_touched(corner, level)) return;
    if (level == square_level_)
      return squares.push_back(cells_.square_at(wrapped_point(corner), level));
    for (int at = 0; at < 4; ++at)
      cut_squares(wide_quadrant_corner(corner, level, at), level - 1, squares);
  }

  // Takes the squares from `next` on, in the order in which they were cut.
  Id blend_squares(Id id, WidePoint corner, int level, const Id*& next) {
    if (!is_touched(corner, level)) return id;
    if (level == square_level_) return blend(id, *next++);
    Quad children = store_.node(id).children;
    for (int at = 0; at < 4; ++at) {
      children[at] =
          blend_squares(children[at], wide_quadrant_corner(corner, level, at), level - 1, next);
    }
    return store_.intern(children);
  }

  Leaf blended_leaves(const Leaf& old, const Leaf& added) const {
    Leaf leaf = old;
    if (!store_.holds_bytes()) {
      for (int at = 0; at < Leaf::side; ++at)
        leaf.words[at] = blend_bits(leaf.words[at], added.words[at], blend_);
      return leaf;
    }
    for (int at = 0; at < Leaf::byte_side * Leaf::byte_side; ++at) {
      std::uint8_t& cell = leaf.byte_row(0)[at];
      if (const std::uint8_t state = added.byte_row(0)[at])
        cell = blend_bits(cell != 0 ? 1 : 0, 1, blend_) != 0 ? state : 0;
    }
    return leaf;
  }

  Id blend(Id old_id, Id new_id) {
    if (new_id == 0) return old_id;
    if (old_id == 0) return blend_ == Blend::Erase ? 0 : new_id;
    if (old_id == new_id) return blend_ == Blend::Or ? old_id : 0;
    if (old_id < 0) return store_.intern(blended_leaves(store_.leaf(old_id), store_.leaf(new_id)));
    return blends_.get({static_cast<std::uint64_t>(old_id), static_cast<std::uint64_t>(new_id)},
                       [&] {
                         Quad children = store_.node(old_id).children;
                         for (int at = 0; at < 4; ++at) {
                           children[at] = blend(children[at], store_.node(new_id).children[at]);
                         }
                         return store_.intern(children);
                       });
  }

  NodeStore& store_;
  const Pattern& cells_;
  Blend blend_;
  int square_level_ = 0;
  NodeMemo<2, Id> blends_;
};

class Copier {
 public:
  Copier(const NodeStore& store, const Tree& tree) : store_(store), tree_(tree) {}

  // The square of the tree's grid that is `column` and `row` squares from its corner.
  NodePtr square(Wide column, Wide row, int level) {
    if ((column | row) >> (tree_.level - level) != 0) return nullptr;
    Id id = tree_.root;
    for (int bit = tree_.level - level - 1; bit >= 0; --bit) {
      id = store_.node(id).children[static_cast<int>((column >> bit & 1) + 2 * (row >> bit & 1))];
    }
    return copied(id, level);
  }

 private:
  NodePtr copied(Id id, int level) {
    if (id == 0) return nullptr;
    return copies_.get({static_cast<std::uint64_t>(id)}, [&] {
      const Quad& children = store_.node(id).children;
      if (level > Block::level) {
        return branch_of(level, [&](int at) { return copied(children[at], level - 1); });
      }
      Block block;
      draw(block, id, 0, 0, level);
      return PatternNode::leaf(std::move(block));
    });
  }

  void draw(Block& block, Id id, int left, int top, int level) const {
    const int side = 1 << level;
    for (int at = 0; id > 0 && at < 4; ++at) {
      draw(block, store_.node(id).children[at], left + at % 2 * side / 2, top + at / 2 * side / 2,
           level - 1);
    }
    for (int y = 0; id < 0 && y < side; ++y) {
      const Leaf& leaf = store_.leaf(id);
      if (!store_.holds_bytes()) block.rows[top + y] |= std::uint64_t{leaf.row(y)} << left;
      for (int x = 0; store_.holds_bytes() && x < side; ++x) {
        if (const std::uint8_t state = leaf.byte_row(y)[x]) block.set(left + x, top + y, state);
      }
    }
  }

  const NodeStore& store_;
  const Tree& tree_;
  NodeMemo<1> copies_;
};

// Cutting a pattern to another grid costs up to four times its distinct squares, so a large one
// brings its own. A small one takes the grid through 0,0, on which texels are exact.
WidePoint centre_for(const Pattern& cells) {
  const double few_blocks = cells.root()->max_state() > 1 ? 512 : 4096;
  if (cells.block_count() <= few_blocks) return {};
  return wide_quadrant_corner({cells.origin().x, cells.origin().y}, cells.root()->level(), 3);
}

}  // namespace

Tree pasted(NodeStore& store, Tree tree, const Pattern& cells, Blend blend) {
  if (cells.empty()) return tree;
  if (tree.root == 0) tree = {.centre = centre_for(cells)};
  while (overlap(cells.bounds(), corner_of(tree), tree.level) != cells.bounds()) {
    tree = expanded(store, tree);
  }
  tree.root = Paster(store, cells, blend).paste_into(tree);
  return trimmed(store, tree);
}

Pattern copy_of(const NodeStore& store, const Tree& tree, const CellRect& area) {
  if (area.empty()) return {};
  const WidePoint origin = corner_of(tree);
  const CellRect wanted = overlap(area, origin, tree.level).intersected(CellRect::everything());
  if (wanted.empty()) return {};
  // Two by two squares of this level cover what is wanted, unless it is over 2^62 cells across.
  const auto longest = static_cast<std::uint64_t>(std::max(wanted.width, wanted.height));
  const int level = std::clamp(static_cast<int>(std::bit_width(longest - 1)), Block::level,
                               std::min(tree.level - 1, max_square_level));
  Copier copier(store, tree);
  Pattern result;
  for (Wide row = (wanted.y - origin.y) >> level; origin.y + (row << level) < wanted.bottom();
       row += 2) {
    for (Wide column = (wanted.x - origin.x) >> level;
         origin.x + (column << level) < wanted.right(); column += 2) {
      const NodePtr root = branch_of(
          level + 1, [&](int at) { return copier.square(column + at % 2, row + at / 2, level); });
      const WidePoint corner{origin.x + (column << level), origin.y + (row << level)};
      result = blended(result, cropped({root, wrapped_point(corner)}, wanted), Blend::Or);
    }
  }
  return result;
}

double copy_bytes(const NodeStore& store, const Tree& tree) {
  double bytes = 0;
  std::vector<Id> squares{tree.root};  // The distinct ones of a level.
  for (int level = tree.level; level > Block::level && tree.root != 0; --level) {
    bytes += static_cast<double>(squares.size() * pattern_branch_bytes);
    squares = distinct_children(store, squares);
  }
  return bytes + static_cast<double>(
                     squares.size() *
                     (pattern_leaf_bytes + (store.holds_bytes() ? Block::side * Block::side : 0)));
}

}  // namespace petri::hashlife
