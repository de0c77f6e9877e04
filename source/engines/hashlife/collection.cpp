// NodeStore's garbage collector: it marks what is to stay, and slides that together in order.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/hashlife/node_store.h"

namespace petri::hashlife {
namespace {

constexpr Id nodes_between_reports = 1 << 16;

// A set of numbers that can tell how many of its members are below a number.
class RankedSet {
 public:
  explicit RankedSet(std::uint32_t end) : words_(end / 64 + 1) { insert(0); }

  bool contains(Id number) const { return (words_[number / 64] >> number % 64 & 1) != 0; }
  void insert(Id number) {
    words_[number / 64] |= std::uint64_t{1} << number % 64;
    ++size_;
  }
  std::uint32_t size() const { return size_; }

  // rank() needs this after the last insert().
  void count_ranks() {
    Id below = 0;
    ranks_.reserve(words_.size());
    for (const std::uint64_t word : words_) {
      ranks_.push_back(below);
      if (word != 0) below += std::popcount(word);
    }
  }
  Id rank(Id number) const {
    const std::uint64_t lower = (std::uint64_t{1} << number % 64) - 1;
    return ranks_[number / 64] + std::popcount(words_[number / 64] & lower);
  }

  // From the lowest up.
  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      for (std::uint64_t bits = words_[at]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Id>(at * 64) + std::countr_zero(bits));
      }
    }
  }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<Id> ranks_;
  std::uint32_t size_ = 0;
};

}  // namespace

class NodeStore::Survivors {
 public:
  explicit Survivors(const NodeStore& store)
      : nodes(store.nodes_.count), leaves(store.leaves_.count), store_(store) {}

  bool contains(Id id) const { return id > 0 ? nodes.contains(id) : leaves.contains(-id); }
  Id new_id(Id id) const { return id > 0 ? nodes.rank(id) : -leaves.rank(-id); }
  std::size_t bytes() const { return nodes.size() * sizeof(Node) + leaves.size() * sizeof(Leaf); }

  void keep(Id id) {
    if (contains(id)) return;
    if (id < 0) return leaves.insert(-id);
    nodes.insert(id);
    for (const Id child : store_.node(id).children) keep(child);
  }

  RankedSet nodes;
  RankedSet leaves;

 private:
  const NodeStore& store_;
};

void NodeStore::collect(std::span<Id* const> roots, Keep also, const Checkpoint& checkpoint) {
  peak_used_bytes_ = std::max(peak_used_bytes_, used_bytes());
  Survivors survivors(*this);
  for (const Id* const root : roots) survivors.keep(*root);
  // Newest first, since those are the likeliest to be wanted again.
  const std::size_t most_bytes =
      also == Keep::Nothing ? 0 : (survivors.bytes() + block_.size()) / 2;
  for (Id id = static_cast<Id>(nodes_.count) - 1; id > 0 && survivors.bytes() < most_bytes; --id) {
    if (id % nodes_between_reports == 0) checkpoint.throw_if_stopped(0.5 - 0.5 * id / nodes_.count);
    if (!node(id).memo.is_reused()) continue;
    survivors.keep(id);
    survivors.keep(node(id).memo.result());
  }
  survivors.nodes.count_ranks();
  survivors.leaves.count_ranks();
  const Checkpoint second_half = checkpoint.stage(0.5, 1);
  compact(survivors, second_half);
  for (Id* const root : roots) *root = survivors.new_id(*root);
}

void NodeStore::compact(const Survivors& survivors, const Checkpoint& checkpoint) {
  Id count = 0;
  survivors.nodes.for_each([&](Id id) {
    if (count % nodes_between_reports == 1024)
      checkpoint.keep_going(static_cast<double>(count) / survivors.nodes.size());
    Node moved = node(id);
    for (Id& child : moved.children) child = survivors.new_id(child);
    if (const Id result = moved.memo.result(); moved.memo.step() != 0) {
      moved.memo = survivors.contains(result)
                       ? Memo::known(moved.memo.step(), survivors.new_id(result))
                       : Memo();
    }
    node(count++) = moved;
  });
  nodes_.restart(count);

  count = 0;
  survivors.leaves.for_each([&](Id number) { empty_leaf_[-count++] = leaf(-number); });
  leaves_.restart(count);
}

}  // namespace petri::hashlife
