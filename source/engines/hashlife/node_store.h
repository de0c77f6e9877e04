#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <functional>
#include <span>

#include "base/checkpoint.h"
#include "base/os/memory.h"
#include "engines/hashlife/hash_index.h"
#include "engines/hashlife/leaf.h"

namespace petri::hashlife {

// A square of cells: a Node if positive, a Leaf if negative, and empty, at any size, if zero. Equal
// squares have equal ids.
using Id = std::int32_t;
// North-west, north-east, south-west, south-east.
using Quad = std::array<Id, 4>;

// A square of 2^level cells a side, for a level from Leaf::level + 1 up. Whoever holds its id knows
// the level.
struct alignas(32) Node {
  Quad children;
  // The middle of the square after the step that `step` stands for (see Recursion). Zero is no
  // step.
  Id result;
  std::uint16_t step;
  // Whether the result has been of use since the last collection.
  bool reused;
  // Zero until it is counted, and 2^64 - 1 for that or more.
  std::uint64_t population;
};

// There is no room for another node or leaf. Everything that is stored is still sound.
struct StoreFull : std::exception {};

// Holds each distinct square once. Nodes fill one block of memory from the bottom and leaves from
// the top, in order of creation: squares that were made together are mostly used together, and a
// node always comes after its children. Ids and references hold until grow() or collect().
class NodeStore {
 public:
  // Zero means half of what is free when the store outgrows its small first block.
  explicit NodeStore(std::uint64_t budget_bytes);

  Node& node(Id id) const { return reinterpret_cast<Node*>(block_.data())[id]; }
  const Leaf& leaf(Id id) const { return empty_leaf_[id]; }
  LeafSquare leaves(const Quad& ids) const {
    return {&leaf(ids[0]), &leaf(ids[1]), &leaf(ids[2]), &leaf(ids[3])};
  }

  void prefetch(Id id) const {
    if (id >= 0) return __builtin_prefetch(&node(id));
    __builtin_prefetch(&leaf(id).words.front());
    __builtin_prefetch(&leaf(id).words.back());
  }

  // The id of a square, which is stored if it is new. These throw StoreFull.
  Id intern(const Quad& children);
  Id intern(const Leaf& cells);
  // A search mostly waits for memory, so several together take little longer than one.
  static constexpr std::size_t max_searches = 80;
  void intern_all(std::span<const Quad> quads, Id* ids);
  void intern_all(std::span<const Leaf> leaves, Id* ids);

  // Enlarges an index that is nearly full, in short stretches with a call to `pause` before each.
  // It must run to its end before the next intern() if `pause` throws, and after collect().
  void update_indexes(const std::function<void()>& pause = [] {});

  // Moves from the first block to one that fills the budget. False if there is no more to be had.
  bool grow();

  // Drops what cannot be reached from `roots`, and gives those their new ids. Results that have
  // been of use may be kept as well, in up to half of the room that is left.
  enum class Keep { Nothing, UsefulResults };
  // Until it has found what to keep, it can be Cancelled with nothing changed.
  void collect(std::span<Id> roots, Keep also, const Checkpoint& checkpoint = {});

  // Whether so little room is left that work would mostly be collection, or make no headway.
  bool is_crowded() const;
  std::uint64_t memory_bytes() const;
  std::uint64_t budget_bytes() const { return budget_bytes_; }

 private:
  class Survivors;

  Id intern(const Quad& children, std::uint64_t hash);
  Id intern(const Leaf& cells, std::uint64_t hash);
  std::size_t used_bytes() const { return node_count_ * sizeof(Node) + leaf_count_ * sizeof(Leaf); }
  void use_block(std::size_t bytes, Pages::Use use);
  void compact(const Survivors& survivors, const Checkpoint& checkpoint);

  std::uint64_t budget_bytes_;
  bool has_grown_ = false;
  Pages block_;
  Leaf* empty_leaf_ = nullptr;  // The last in the block.
  // Both count the empty square.
  std::uint32_t node_count_ = 1;
  std::uint32_t leaf_count_ = 1;
  std::size_t peak_used_bytes_ = 0;
  HashIndex node_index_;
  HashIndex leaf_index_;
};

}  // namespace petri::hashlife
