#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "life/rules/decision_tree.h"

// A rule's DecisionTree, in the forms that step many cells quickly.
namespace petri {

// DecisionTree::next, unrolled for a number of steps and for rows that are `stride` apart.
template <std::size_t Steps>
struct TreeWalker {
  TreeWalker(const DecisionTree& tree, std::ptrdiff_t stride)
      : entries(tree.entries.data()), root(tree.root) {
#pragma GCC unroll 9
    for (std::size_t step = 0; step < Steps; ++step)
      offsets[step] = static_cast<std::ptrdiff_t>(tree.order[step].y * stride + tree.order[step].x);
  }

  std::uint8_t fate_of(const std::uint8_t* cell) const {
    std::uint32_t node = root;
#pragma GCC unroll 9
    for (const std::ptrdiff_t offset : offsets) node = entries[node + cell[offset]];
    return static_cast<std::uint8_t>(node);
  }

  std::array<std::ptrdiff_t, Steps> offsets;
  const std::uint32_t* entries;
  std::uint32_t root;
};

// Calls use(walker). A tree's cells are those of a line, a cross, a hexagon or a square.
template <typename Use>
auto with_walker(const DecisionTree& tree, std::ptrdiff_t stride, Use use) {
  if (tree.order.size() == 5) return use(TreeWalker<5>(tree, stride));
  if (tree.order.size() == 9) return use(TreeWalker<9>(tree, stride));
  if (tree.order.size() == 7) return use(TreeWalker<7>(tree, stride));
  return use(TreeWalker<3>(tree, stride));
}

// Vector shuffles index this 16 bytes at a time, so its cost goes by its size.
struct ByteLookup {
  alignas(16) std::array<std::uint8_t, 256> bytes{};
  int size = 0;

  int shuffles() const { return (size + 15) / 16; }
};

// By state, 0 if it is quiet and 255 if not. A cell keeps its state if it and its neighbours are
// all quiet: wire and space in WireWorld, say, or the colours that an ant paints.
ByteLookup restless_states(const Rule& rule);

// The cells that may change beside one in `state`, if all the others are quiet. They are counted
// from that one.
std::vector<CellPoint> neighbours_changed_by(std::uint8_t state, const DecisionTree& tree,
                                             const ByteLookup& restless);

// One step of a tree, with its nodes counted from 0.
struct ShuffleStep {
  // By state, a number that those share which this step treats alike. It is empty if the step is as
  // quick to take by the states themselves.
  ByteLookup kinds;
  ByteLookup entries;
};

// There are none if a step has too many entries for a byte.
std::vector<ShuffleStep> shuffle_steps(const DecisionTree& tree, int states);

// A tree whose every step goes by three cells, as the digits of one number.
struct TripleTree {
  struct Digit {
    CellPoint cell;
    std::uint16_t weight = 0;  // Zero if the last step has fewer cells.
  };

  // It has no steps if it would be too large.
  static TripleTree from(const DecisionTree& tree, int states);

  std::vector<std::array<Digit, 3>> steps;
  std::vector<std::uint32_t> entries;  // As in DecisionTree. The root is 0.
};

}  // namespace petri
