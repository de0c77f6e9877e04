#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <span>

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
  // The middle of the square after the step that `step` stands for (see Stepper). Zero is no step.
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

  // A search waits on memory, so whoever has several to make announces them all first. This gives
  // the hash that intern() takes.
  std::uint64_t announce(const Leaf& cells) const {
    const std::uint64_t hash = hash_of(cells);
    leaf_index_.prefetch(hash);
    return hash;
  }
  // The id of a square, which is stored if it is new. These throw StoreFull.
  Id intern(const Leaf& cells, std::uint64_t hash);
  Id intern(const Quad& children) { return intern(children, hash_of(children)); }
  Id intern(const Leaf& cells) { return intern(cells, hash_of(cells)); }
  template <std::size_t N>
  std::array<Id, N> intern_all(const std::array<Quad, N>& quads);

  // Enlarges an index that is nearly full, in short stretches with a call to `pause` before each.
  // It must run to its end before the next intern() if `pause` throws, and after collect().
  void update_indexes(const std::function<void()>& pause = [] {});

  // Moves from the first block to one that fills the budget. False if there is no more to be had.
  bool grow();

  // Drops what cannot be reached from `roots`, and gives those their new ids. Results that have
  // been of use may be kept as well, in up to half of the room that is left.
  enum class Keep { Nothing, UsefulResults };
  void collect(std::span<Id> roots, Keep also);

  double fraction_used() const;
  std::uint64_t memory_bytes() const;
  std::uint64_t budget_bytes() const { return budget_bytes_; }

 private:
  class Survivors;

  static std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
    __extension__ const auto product = static_cast<unsigned __int128>(a) * b;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  }
  static std::uint64_t pair_of(Id low, Id high) {
    return static_cast<std::uint32_t>(low) | static_cast<std::uint64_t>(high) << 32;
  }
  static std::uint64_t hash_of(const Quad& children) {
    return mix(pair_of(children[0], children[1]) ^ 0x9E3779B97F4A7C15U,
               pair_of(children[2], children[3]) ^ 0xC2B2AE3D27D4EB4FU);
  }
  static std::uint64_t hash_of(const Leaf& cells);

  Id intern(const Quad& children, std::uint64_t hash);
  std::size_t used_bytes() const { return node_count_ * sizeof(Node) + leaf_count_ * sizeof(Leaf); }
  void use_block(std::size_t bytes, Pages::Use use);
  void compact(const Survivors& survivors);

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

[[gnu::always_inline]] inline Id NodeStore::intern(const Quad& children, std::uint64_t hash) {
  const std::uint64_t north = pair_of(children[0], children[1]);
  const std::uint64_t south = pair_of(children[2], children[3]);
  if ((north | south) == 0) return 0;
  const auto [known, slot] = node_index_.find(hash, [&](std::uint32_t number) {
    const Quad& other = node(static_cast<Id>(number)).children;
    return pair_of(other[0], other[1]) == north && pair_of(other[2], other[3]) == south;
  });
  if (known != 0) return static_cast<Id>(known);
  if (used_bytes() + sizeof(Node) > block_.size()) throw StoreFull();
  const auto id = static_cast<Id>(node_count_++);
  node(id) = {.children = children};
  node_index_.list_next(slot, hash);
  if (node_count_ == node_index_.capacity()) update_indexes();
  return id;
}

template <std::size_t N>
[[gnu::always_inline]] inline std::array<Id, N> NodeStore::intern_all(
    const std::array<Quad, N>& quads) {
  std::array<std::uint64_t, N> hashes;
#pragma GCC unroll 5
  for (std::size_t at = 0; at < N; ++at) node_index_.prefetch(hashes[at] = hash_of(quads[at]));
  std::array<Id, N> ids;
#pragma GCC unroll 5
  for (std::size_t at = 0; at < N; ++at) ids[at] = intern(quads[at], hashes[at]);
  return ids;
}

}  // namespace petri::hashlife
