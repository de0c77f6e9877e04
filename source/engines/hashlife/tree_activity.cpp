// Finds the squares of a tree that will differ in two generations. It makes no node and leaves the
// memos alone, since those hold the results of the long steps that play depends on.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engines/hashlife/tree.h"

namespace petri::hashlife {
namespace {

// A square and its eight neighbours, row by row.
using Surroundings = std::array<Id, 9>;
constexpr int middle_square = 4;

class ChangeFinder {
 public:
  ChangeFinder(const NodeStore& store, const LeafRule& rule, bool from_odd,
               const Viewport& viewport)
      : store_(store),
        rule_(rule),
        from_odd_(from_odd),
        viewport_(viewport),
        texels_(viewport.texel_count()) {}

  bool has_given_up() const { return leaves_left_ <= 0; }
  const std::vector<std::uint8_t>& texels() const { return texels_; }

  // Of the middle square, whose centre is at x, y in texels.
  void draw_quarters(const Surroundings& squares, int level, Wide x, Wide y) {
    const Wide side = Wide{1} << std::max(0, level - 1 - viewport_.shrink);
    for (int at = 0; at < 4; ++at) {
      const Wide left = x + (at % 2 - 1) * side;
      const Wide top = y + (at / 2 - 1) * side;
      const Id id = store_.node(squares[middle_square]).children[at];
      if (id == 0 || left >= viewport_.width || top >= viewport_.height || left + side <= 0 ||
          top + side <= 0)
        continue;
      if (id > 0 && side > 1) {
        draw_quarters(around_quarter(squares, at), level - 1, left + side / 2, top + side / 2);
      } else if (changes(around_quarter(squares, at))) {
        fill({static_cast<int>(left), static_cast<int>(top), static_cast<int>(side),
              static_cast<int>(side)});
      }
    }
  }

 private:
  struct Known {
    Surroundings squares;
    bool changes;
  };

  Surroundings around_quarter(const Surroundings& squares, int quarter) const {
    Surroundings around{};
    for (int at = 0; at < 9; ++at) {
      // Among the 6x6 children.
      const int x = 1 + quarter % 2 + at % 3;
      const int y = 1 + quarter / 2 + at / 3;
      const Id parent = squares[y / 2 * 3 + x / 2];
      if (parent != 0) around[at] = store_.node(parent).children[y % 2 * 2 + x % 2];
    }
    return around;
  }

  // An empty square counts as still.
  bool changes(const Surroundings& squares) {
    if (squares[middle_square] == 0 || has_given_up()) return false;
    std::uint64_t hash = 0;
    for (const Id id : squares)
      hash = (hash + static_cast<std::uint32_t>(id)) * 0x9E3779B97F4A7C15U;
    Known& known = known_[hash >> (64 - known_bits)];
    if (known.squares == squares) return known.changes;
    const bool is_leaf = squares[middle_square] < 0;
    leaves_left_ -= is_leaf ? 1 : 0;
    bool found = false;
    for (int at = 0; at < 4 && !found; ++at)
      found = is_leaf ? quarter_of_leaf_changes(squares, at) : changes(around_quarter(squares, at));
    known = {squares, found};
    return found;
  }

  // The four leaves that meet at a corner have that quarter of the leaf in their middle.
  bool quarter_of_leaf_changes(const Surroundings& leaves, int quarter) const {
    const int right = quarter % 2;
    const int lower = quarter / 2;
    const int first = 3 * lower + right;
    Leaf later{};
    advance_leaves(
        rule_,
        store_.leaves({leaves[first], leaves[first + 1], leaves[first + 3], leaves[first + 4]}), 2,
        from_odd_, later);
    const Leaf& now = store_.leaf(leaves[middle_square]);
    const int half = 1 << (store_.leaf_level() - 1);
    const auto is_same = [&](int row, int later_row) {
      if (store_.holds_bytes()) {
        const std::uint8_t* const cells = now.byte_row(row) + right * half;
        return std::equal(cells, cells + half, later.byte_row(later_row) + (1 - right) * half);
      }
      return ((now.row(row) >> right * half ^ later.row(later_row) >> (1 - right) * half) &
              bit_run(0, half)) == 0;
    };
    for (int y = 0; y < half; ++y) {
      if (!is_same(lower * half + y, (1 - lower) * half + y)) return true;
    }
    return false;
  }

  void fill(const CellRect& square) {
    const CellRect seen = square.intersected({0, 0, viewport_.width, viewport_.height});
    for (std::int64_t y = seen.y; y < seen.bottom(); ++y)
      std::fill_n(&texels_[y * viewport_.width + seen.x], seen.width, 255);
  }

  static constexpr int known_bits = 14;

  const NodeStore& store_;
  const LeafRule& rule_;
  bool from_odd_;
  const Viewport& viewport_;
  std::vector<std::uint8_t> texels_;
  std::vector<Known> known_ = std::vector<Known>(std::size_t{1} << known_bits);
  int leaves_left_ = 1 << 18;
};

}  // namespace

bool sample_changing_squares(const NodeStore& store, const Tree& tree, const LeafRule& rule,
                             bool from_odd, const Viewport& viewport,
                             std::span<std::uint8_t> texels) {
  constexpr int most_texels_across_leaf_log2 = 2;
  if (viewport.shrink < store.leaf_level() - most_texels_across_leaf_log2) return false;
  ChangeFinder finder(store, rule, from_odd, viewport);
  const auto [x, y] = texel_at_centre(tree, viewport);
  if (tree.root != 0) finder.draw_quarters({0, 0, 0, 0, tree.root}, tree.level, x, y);
  if (finder.has_given_up()) return false;
  std::ranges::copy(finder.texels(), texels.begin());
  return true;
}

}  // namespace petri::hashlife
