#include "engines/hashlife/tree.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace petri::hashlife {
namespace {

// No trimmed tree of cells in range is larger, wherever its centre is.
constexpr int max_level_in_range = 66;

// `axis` is the bit of a quadrant's number that tells its two sides apart: 1 for x, 2 for y.
std::uint32_t occupied_lines(const NodeStore& store, Id id, int axis) {
  const Leaf& leaf = store.leaf(id);
  std::uint32_t lines = 0;
  if (store.holds_bytes()) {
    for (int y = 0; y < Leaf::byte_side; ++y) {
      for (int x = 0; x < Leaf::byte_side; ++x)
        lines |= static_cast<std::uint32_t>(leaf.byte_row(y)[x] != 0) << (axis == 1 ? x : y);
    }
    return lines;
  }
  for (int y = 0; y < Leaf::side; ++y) {
    lines |= axis == 1 ? leaf.row(y) : static_cast<std::uint32_t>(leaf.row(y) != 0) << y;
  }
  return lines;
}

// The first or last column or row with a cell, from the tree's centre. It follows the strip of
// squares along that edge down the levels, taking each distinct square once.
Wide outermost_line(const NodeStore& store, const Tree& tree, int axis, bool last) {
  Wide start = -(Wide{1} << (tree.level - 1));
  std::vector<Id> strip{tree.root};
  std::vector<Id> halves;
  for (int level = tree.level; level > store.leaf_level(); --level) {
    for (const bool upper : {last, !last}) {
      const int quadrant = upper ? axis : 0;
      for (const Id id : strip) {
        for (const int at : {quadrant, quadrant + 3 - axis}) {
          if (const Id child = store.node(id).children[at]; child != 0) halves.push_back(child);
        }
      }
      if (halves.empty()) continue;
      if (upper) start += Wide{1} << (level - 1);
      break;
    }
    std::ranges::sort(halves);
    strip.assign(halves.begin(), std::unique(halves.begin(), halves.end()));
    halves.clear();
  }
  std::uint32_t lines = 0;
  for (const Id id : strip) lines |= occupied_lines(store, id, axis);
  return start + (last ? 31 - std::countl_zero(lines) : std::countr_zero(lines));
}

bool spans_only_the_range(Wide first, Wide last) {
  return first >= -max_coordinate && last <= max_coordinate;
}

}  // namespace

Tree expanded(NodeStore& store, const Tree& tree) {
  Quad quadrants = store.node(tree.root).children;
  for (int at = 0; at < 4; ++at) {
    Quad padded{};
    padded[3 - at] = quadrants[at];
    quadrants[at] = store.intern(padded);
  }
  return {store.intern(quadrants), tree.level + 1, tree.centre};
}

Tree trimmed(NodeStore& store, Tree tree) {
  for (; tree.level > Tree::min_level; --tree.level) {
    Quad inner;
    for (int at = 0; at < 4; ++at) {
      Quad rest = store.node(store.node(tree.root).children[at]).children;
      inner[at] = std::exchange(rest[3 - at], 0);
      if (differ(rest, {})) return tree;
    }
    tree.root = store.intern(inner);
  }
  return tree;
}

std::optional<CellRect> bounds_of(const NodeStore& store, const Tree& tree) {
  if (tree.root == 0) return CellRect{};
  if (tree.level > max_level_in_range) return std::nullopt;
  const Wide left = tree.centre.x + outermost_line(store, tree, 1, false);
  const Wide right = tree.centre.x + outermost_line(store, tree, 1, true);
  const Wide top = tree.centre.y + outermost_line(store, tree, 2, false);
  const Wide bottom = tree.centre.y + outermost_line(store, tree, 2, true);
  if (!spans_only_the_range(left, right) || !spans_only_the_range(top, bottom)) return std::nullopt;
  return CellRect::spanning({static_cast<std::int64_t>(left), static_cast<std::int64_t>(top)},
                            {static_cast<std::int64_t>(right), static_cast<std::int64_t>(bottom)});
}

bool is_in_range(const NodeStore& store, const Tree& tree) {
  if (tree.level > max_level_in_range) return false;
  const Wide half = Wide{1} << (tree.level - 1);
  const auto [low, high] = std::minmax(tree.centre.x, tree.centre.y);
  return spans_only_the_range(low - half, high + half) || bounds_of(store, tree).has_value();
}

std::vector<Id> distinct_children(const NodeStore& store, const std::vector<Id>& nodes) {
  std::vector<Id> children;
  for (const Id id : nodes) {
    std::ranges::remove_copy(store.node(id).children, std::back_inserter(children), 0);
  }
  std::ranges::sort(children);
  children.erase(std::unique(children.begin(), children.end()), children.end());
  return children;
}

int shortest_cheap_exponent(const NodeStore& store, const Tree& tree) {
  constexpr std::size_t few_nodes = 2048;
  std::vector<Id> nodes{tree.root};
  std::size_t count = 0;
  for (int level = tree.level; level > store.leaf_level(); --level) {
    count += nodes.size();
    if (count > few_nodes) return level - 2;
    nodes = distinct_children(store, nodes);
  }
  return 0;
}

}  // namespace petri::hashlife
