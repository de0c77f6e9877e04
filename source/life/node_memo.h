#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "base/checkpoint.h"
#include "life/pattern_node.h"

namespace petri {

// Remembers the result of an operation on nodes, so that a shared node is worked on once. The key
// is N words: the addresses of the nodes, which must outlive the memo, and any other arguments.
template <std::size_t N, typename Result = NodePtr>
class NodeMemo {
 public:
  using Key = std::array<std::uint64_t, N>;

  template <typename Compute>
  Result get(const Key& key, Compute compute) {
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    return results_.emplace(key, compute()).first->second;
  }

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const {
      std::uint64_t hash = 0;
      for (const std::uint64_t word : key)
        hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 29);
      return hash;
    }
  };
  std::unordered_map<Key, Result, Hash> results_;
};

inline std::uint64_t memo_key(const NodePtr& node) {
  return reinterpret_cast<std::uintptr_t>(node.get());
}

// Consults a checkpoint now and then, in work on about this many blocks.
class BlockCounter {
 public:
  BlockCounter(const Checkpoint& checkpoint, double blocks)
      : checkpoint_(checkpoint), blocks_(blocks) {}

  // Throws Cancelled.
  void count() {
    if (++done_ % 4096 == 0)
      checkpoint_.throw_if_stopped(std::min(1.0, static_cast<double>(done_) / blocks_));
  }

 private:
  const Checkpoint& checkpoint_;
  double blocks_;
  std::uint64_t done_ = 0;
};

// The branch whose children are child(0) to child(3).
template <typename Child>
NodePtr branch_of(int level, Child child) {
  return PatternNode::branch(level, {child(0), child(1), child(2), child(3)});
}

}  // namespace petri
