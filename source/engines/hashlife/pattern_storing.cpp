// A walk down a large pattern would wait for memory at every node. So this lists the distinct nodes
// of each level from the top down, and stores them from the bottom up. It then always knows what
// it will need next, and can search the store for many squares at once.

#include "engines/hashlife/pattern_storing.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

namespace petri::hashlife {
namespace {

constexpr std::size_t squares_at_once = 256;
static_assert(squares_at_once <= NodeStore::max_searches);

// The distinct nodes of one level, numbered from 1 as they come. Zero is the empty square.
class DistinctNodes {
 public:
  explicit DistinctNodes(std::size_t most) : slots_(most + most / 2 + 1) {}

  std::uint32_t number_of(const PatternNode* node) {
    if (node == nullptr) return 0;
    const std::uint64_t hash = reinterpret_cast<std::uintptr_t>(node) * 0x9E3779B97F4A7C15U >> 32;
    std::size_t slot = hash * slots_.size() >> 32;
    for (; slots_[slot] != 0; slot = slot + 1 == slots_.size() ? 0 : slot + 1) {
      if (nodes_[slots_[slot] - 1] == node) return slots_[slot];
    }
    nodes_.push_back(node);
    return slots_[slot] = static_cast<std::uint32_t>(nodes_.size());
  }

  std::vector<const PatternNode*> take_nodes() { return std::move(nodes_); }

 private:
  std::vector<std::uint32_t> slots_;  // Numbers by hash; 0 is free.
  std::vector<const PatternNode*> nodes_;
};

using NodeList = std::span<const PatternNode* const>;

// Asks for the node that comes a little after `at`.
template <std::size_t NodeBytes>
void prefetch_after(NodeList nodes, std::size_t at) {
  constexpr std::size_t lead = 2048 / NodeBytes;
  if (at + lead >= nodes.size()) return;
  const auto* const start = reinterpret_cast<const char*>(nodes[at + lead]);
  for (std::size_t offset = 0; offset < NodeBytes; offset += 64) __builtin_prefetch(start + offset);
}

// The distinct branches of one level.
struct BranchLevel {
  std::vector<Quad> children;  // As numbers in the level below.
  std::vector<std::uint64_t> populations;
};

// Replaces the branches with their distinct children.
BranchLevel step_down(std::vector<const PatternNode*>& nodes) {
  BranchLevel level{std::vector<Quad>(nodes.size()), std::vector<std::uint64_t>(nodes.size())};
  DistinctNodes below(4 * nodes.size());
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    prefetch_after<sizeof(PatternNode) + sizeof(Quadrants)>(nodes, at);
    level.populations[at] = nodes[at]->population().saturated();
    std::ranges::transform(nodes[at]->children(), level.children[at].begin(),
                           [&](const NodePtr& child) { return below.number_of(child.get()); });
  }
  nodes = below.take_nodes();
  return level;
}

// These give whether the leaf has cells.
bool cut_bit_leaf(const Block& block, int left, int top, Leaf& leaf) {
  std::uint32_t any = 0;
#pragma GCC unroll 32
  for (int y = 0; y < Leaf::side; ++y)
    any |= leaf.row(y) = static_cast<std::uint32_t>(block.rows[top + y] >> left);
  return any != 0;
}

bool cut_byte_leaf(const Block& block, int left, int top, Leaf& leaf) {
  leaf = {};
  std::uint64_t any = 0;
  for (int y = 0; y < Leaf::byte_side; ++y) {
    std::uint64_t row = block.rows[top + y] >> left & bit_run(0, Leaf::byte_side);
    for (any |= row; row != 0; row &= row - 1) {
      const int x = std::countr_zero(row);
      leaf.byte_row(y)[x] = block.state(left + x, top + y);
    }
  }
  return any != 0;
}

// Each of these gives ids by number, after a zero for the empty square.
class LevelStorer {
 public:
  explicit LevelStorer(NodeStore& store) : store_(store) {}

  std::vector<Id> store_blocks(NodeList blocks) {
    const std::size_t leaves_each = std::size_t{1} << 2 * (Block::level - store_.leaf_level());
    const std::size_t blocks_at_once = squares_at_once / leaves_each;
    std::vector<Id> ids(blocks.size() + 1);
    for (std::size_t first = 0; first < blocks.size(); first += blocks_at_once) {
      const std::size_t count = std::min(blocks_at_once, blocks.size() - first);
      for (std::size_t at = first; at < first + count; ++at) {
        prefetch_after<sizeof(PatternNode) + sizeof(Block)>(blocks, at);
        cut_leaves(blocks[at]->block(), 0, 0, Block::level, (at - first) * leaves_each);
      }
      store_leaves_and_join(count * leaves_each, count);
      for (std::size_t at = 0; at < count; ++at) {
        ids[first + at + 1] = ids_[at];
        store_.node(ids_[at]).population = blocks[first + at]->population().saturated();
      }
    }
    return ids;
  }

  std::vector<Id> store_branches(BranchLevel level, const std::vector<Id>& ids_below) {
    for (Quad& children : level.children) {
      for (Id& child : children) child = ids_below[child];
    }
    std::vector<Id> ids(level.children.size() + 1);
    for (std::size_t first = 0; first < level.children.size(); first += squares_at_once) {
      const std::size_t count = std::min(squares_at_once, level.children.size() - first);
      intern(&level.children[first], count, &ids[first + 1]);
      for (std::size_t at = first; at < first + count; ++at)
        store_.node(ids[at + 1]).population = level.populations[at];
    }
    return ids;
  }

 private:
  // Lists the leaves of a square of a block. Those of a quadrant have places side by side.
  void cut_leaves(const Block& block, int left, int top, int level, std::size_t place) {
    if (level == store_.leaf_level()) {
      const auto cut = store_.holds_bytes() ? cut_byte_leaf : cut_bit_leaf;
      places_[leaf_count_] = static_cast<std::uint16_t>(place);
      leaf_count_ += cut(block, left, top, leaves_[leaf_count_]) ? 1 : 0;
      return;
    }
    const int half = 1 << (level - 1);
    const std::size_t leaves_each = std::size_t{1} << 2 * (level - 1 - store_.leaf_level());
    for (int at = 0; at < 4; ++at)
      cut_leaves(block, left + at % 2 * half, top + at / 2 * half, level - 1,
                 place + at * leaves_each);
  }

  // Leaves the ids of the blocks in `ids_`.
  void store_leaves_and_join(std::size_t places, std::size_t blocks) {
    std::array<Quad, squares_at_once / 4> quads;
    intern(leaves_.data(), leaf_count_, ids_.data());
    std::fill_n(quads.begin(), places / 4, Quad{});
    for (std::size_t at = 0; at < leaf_count_; ++at)
      quads[places_[at] / 4][places_[at] % 4] = ids_[at];
    leaf_count_ = 0;
    for (std::size_t count = places / 4;; count /= 4) {
      intern(quads.data(), count, ids_.data());
      if (count == blocks) return;
      for (std::size_t at = 0; at < count; ++at) quads[at / 4][at % 4] = ids_[at];
    }
  }

  template <typename Cells>
  void intern(const Cells* squares, std::size_t count, Id* ids) {
    for (;;) {
      try {
        return store_.intern_alone(squares, count, ids);
      } catch (const StoreFull&) {
        if (!store_.grow()) throw;
      }
    }
  }

  NodeStore& store_;
  std::array<Leaf, squares_at_once> leaves_;  // Only those that have cells.
  std::array<std::uint16_t, squares_at_once> places_;
  std::size_t leaf_count_ = 0;
  std::array<Id, squares_at_once> ids_;
};

}  // namespace

std::vector<Id> store_squares(NodeStore& store, std::span<const NodePtr> squares, int level) {
  DistinctNodes top(squares.size());
  std::vector<Id> results;
  for (const NodePtr& square : squares)
    results.push_back(static_cast<Id>(top.number_of(square.get())));

  std::vector<const PatternNode*> nodes = top.take_nodes();
  std::vector<BranchLevel> levels;
  for (; level > Block::level; --level) levels.push_back(step_down(nodes));

  LevelStorer storer(store);
  std::vector<Id> ids = storer.store_blocks(nodes);
  for (; !levels.empty(); levels.pop_back())
    ids = storer.store_branches(std::move(levels.back()), ids);
  for (Id& result : results) result = ids[result];
  return results;
}

}  // namespace petri::hashlife
