#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "base/checkpoint.h"
#include "base/os/memory.h"
#include "base/workers.h"
#include "engines/hashlife/hash_index.h"
#include "engines/hashlife/leaf.h"
#include "engines/hashlife/node.h"

namespace petri::hashlife {

// There is no room for another node or leaf. Everything that is stored is still sound.
struct StoreFull : std::exception {};

// There will be room after NodeStore::update_indexes.
struct IndexFull : std::exception {};

// Holds each distinct square once. Nodes fill one block of memory from the bottom and leaves from
// the top, so that squares which were made together, and are mostly used together, lie together.
// Each thread takes a run of places at a time; those that it has not used yet hold empty squares.
// References hold until grow() or collect(), and ids until collect().
class NodeStore {
 public:
  // Zero means half of what is free when the store outgrows its small first block.
  NodeStore(int leaf_level, std::uint64_t budget_bytes, Workers workers);

  int leaf_level() const { return leaf_level_; }
  bool holds_bytes() const { return leaf_level_ == Leaf::byte_level; }

  Node& node(Id id) const { return reinterpret_cast<Node*>(block_.data())[id]; }
  const Leaf& leaf(Id id) const { return empty_leaf_[id]; }

  LeafSquare leaves(const Quad& ids) const {
    return {&leaf(ids[0]), &leaf(ids[1]), &leaf(ids[2]), &leaf(ids[3])};
  }

  void prefetch_node(Id id) const { __builtin_prefetch(&node(id)); }

  void prefetch_leaf(Id id) const {
    __builtin_prefetch(&leaf(id).words.front());
    __builtin_prefetch(&leaf(id).words.back());
  }

  void prefetch_squares(std::span<const Id> ids, int level) const {
    for (const Id id : ids) level == leaf_level_ ? prefetch_leaf(id) : prefetch_node(id);
  }

  // The id of a square, which is stored if it is new. These throw StoreFull.
  Id intern(const Quad& children);
  Id intern(const Leaf& cells);

  // Whether several threads are at work. One alone is spared the locked instructions.
  bool is_shared() const { return is_shared_; }
  void set_shared(bool shared) { is_shared_ = shared; }

  // A search mostly waits for memory, so many together take little longer than one. These may run
  // on several threads at once, each with its own `lane`. They throw StoreFull or IndexFull.
  static constexpr std::size_t max_searches = 640;
  void intern_all(std::span<const Quad> quads, Id* ids, int lane);
  void intern_all(std::span<const Leaf> leaves, Id* ids, int lane);

  // The same for a thread that works alone, and so can enlarge the indexes. It throws StoreFull.
  template <typename Cells>
  void intern_alone(const Cells* squares, std::size_t count, Id* ids) {
    for (;;) {
      try {
        return intern_all({squares, count}, ids, 0);
      } catch (const IndexFull&) {
        update_indexes();
      }
    }
  }

  // Enlarges an index that is nearly full, in short stretches with a call to `pause` between them.
  // It must run to its end before the next intern() if `pause` throws, and after collect().
  void update_indexes(const std::function<void()>& pause = [] {});

  // Moves from the first block to one that fills the budget. False if there is no more to be had.
  bool grow();

  // Drops what cannot be reached from `roots`, and gives those their new ids. Results that have
  // been of use may be kept as well, in up to half of the room that is left.
  enum class Keep { Nothing, UsefulResults };
  // Until it has found what to keep, it can be Cancelled with nothing changed.
  void collect(std::span<Id* const> roots, Keep also, const Checkpoint& checkpoint = {});

  // Whether so little room is left that work would mostly be collection, or make no headway.
  bool is_crowded() const;

  std::size_t used_bytes() const {
    return nodes_.count * sizeof(Node) + leaves_.count * sizeof(Leaf);
  }
  std::size_t block_bytes() const { return block_.size(); }
  std::uint64_t memory_bytes() const;
  std::uint64_t budget_bytes() const { return budget_bytes_; }

 private:
  class Survivors;

  // The nodes or the leaves. A node's number is its id, and a leaf's is the opposite of its id.
  struct Shelf {
    struct alignas(64) Run {  // A cache line each.
      std::uint32_t next = 0;
      std::uint32_t end = 0;
    };

    HashIndex index;
    std::vector<Run> runs;     // By lane.
    std::uint32_t listed = 0;  // The index lacks the numbers from here to `unlisted_end`.
    std::uint32_t unlisted_end = 0;
    alignas(64) std::uint32_t count = 1;  // With the empty square.

    // After the squares have been given new numbers, which are below `new_count`.
    void restart(std::uint32_t new_count);
  };

  // `Cells` is Quad or Leaf.
  template <typename Cells>
  Shelf& shelf();
  template <typename Cells>
  Cells& cells_of(Id id) const;
  template <typename Cells>
  Cells& stored(std::uint32_t number) const;
  template <typename Cells>
  Id intern_one(const Cells& cells);
  template <typename Cells>
  void intern_many(std::span<const Cells> squares, Id* ids, int lane);
  template <typename Cells>
  std::uint32_t find_or_add(const Cells& cells, std::uint64_t hash, int lane);
  template <typename Cells>
  void take_run(Shelf::Run& run);
  template <typename Cells>
  void update_index(const std::function<void()>& pause);

  void use_block(std::size_t bytes, Pages::Use use);
  void compact(const Survivors& survivors, const Checkpoint& checkpoint);

  int leaf_level_;
  Workers workers_;
  std::uint64_t budget_bytes_;
  bool has_grown_ = false;
  bool is_shared_ = false;
  Pages block_;
  Leaf* empty_leaf_ = nullptr;  // The last in the block.
  std::size_t peak_used_bytes_ = 0;
  Shelf nodes_;
  Shelf leaves_;
  std::mutex taking_a_run_;
};

}  // namespace petri::hashlife
