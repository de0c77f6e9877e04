#include "engines/hashlife/node_store.h"

#include <algorithm>

namespace petri::hashlife {
namespace {

constexpr std::size_t first_block_bytes = 1 << 20;
constexpr std::size_t min_block_bytes = 1 << 14;
// Keeps ids and slots within 31 bits.
constexpr std::size_t max_block_bytes = sizeof(Node) << 29;

// The rest of the budget is for both indexes at their largest, and the collector's marks.
std::size_t block_bytes_within(std::uint64_t budget_bytes) {
  const std::size_t bytes = std::clamp(budget_bytes / 4 * 3, min_block_bytes, max_block_bytes);
  return bytes - bytes % min_block_bytes;
}

// `most` is how many items could ever be stored.
template <typename HashOf>
void update_index(HashIndex& index, std::uint32_t count, std::size_t most, HashOf hash_of,
                  const std::function<void()>& pause) {
  const std::size_t capacity = index.capacity();
  if (count >= capacity - capacity / 16 && capacity <= most) {
    const std::size_t wanted = std::max<std::size_t>(1024, count * (count < 1 << 22 ? 4UL : 2UL));
    index.reset(static_cast<std::uint32_t>(std::min(most + 1, wanted)));
  }
  constexpr std::uint32_t stretch = 1 << 15;
  while (index.listed() < count) {
    pause();
    index.list_up_to(std::min(count, index.listed() + stretch), hash_of);
  }
}

}  // namespace

NodeStore::NodeStore(std::uint64_t budget_bytes) : budget_bytes_(budget_bytes) {
  const std::size_t most = budget_bytes == 0 ? max_block_bytes : block_bytes_within(budget_bytes);
  use_block(most < 8 * first_block_bytes ? most : first_block_bytes, Pages::Use::Sparse);
  update_indexes();
}

std::uint64_t NodeStore::hash_of(const Leaf& cells) {
  std::uint64_t hash = 0;
  std::uint64_t key = 0x9E3779B97F4A7C15U;
#pragma GCC unroll 8
  for (int at = 0; at < Leaf::side; at += 4) {
    std::array<std::uint64_t, 2> words;
    std::memcpy(words.data(), &cells.words[at], sizeof(words));
    hash += mix(words[0] ^ key, words[1] ^ std::rotl(key, 23));
    key = key * 0xD1342543DE82EF95U + 1;
  }
  return hash;
}

Id NodeStore::intern(const Leaf& cells, std::uint64_t hash) {
  const auto equals = [&](std::uint32_t number) {
    const Leaf& other = leaf(-static_cast<Id>(number));
    std::uint32_t difference = 0;
    for (int at = 0; at < Leaf::side; ++at) difference |= cells.words[at] ^ other.words[at];
    return difference == 0;
  };
  if (equals(0)) return 0;
  const auto [known, slot] = leaf_index_.find(hash, equals);
  if (known != 0) return -static_cast<Id>(known);
  if (used_bytes() + sizeof(Leaf) > block_.size()) throw StoreFull();
  const Id id = -static_cast<Id>(leaf_count_++);
  empty_leaf_[id] = cells;
  leaf_index_.list_next(slot, hash);
  if (leaf_count_ == leaf_index_.capacity()) update_indexes();
  return id;
}

void NodeStore::update_indexes(const std::function<void()>& pause) {
  const auto node_hash = [&](Id number) { return hash_of(node(number).children); };
  const auto leaf_hash = [&](Id number) { return hash_of(leaf(-number)); };
  update_index(node_index_, node_count_, block_.size() / sizeof(Node), node_hash, pause);
  update_index(leaf_index_, leaf_count_, block_.size() / sizeof(Leaf), leaf_hash, pause);
}

bool NodeStore::grow() {
  if (std::exchange(has_grown_, true)) return false;
  const std::uint64_t available = available_memory_bytes();
  budget_bytes_ = budget_bytes_ == 0 ? available / 2 : std::min(budget_bytes_, available / 8 * 7);
  const std::size_t bytes = block_bytes_within(budget_bytes_);
  if (bytes <= block_.size()) return false;
  use_block(bytes, Pages::Use::Dense);
  return true;
}

void NodeStore::use_block(std::size_t bytes, Pages::Use use) {
  Pages block(bytes, use);
  if (block_.size() != 0) {
    const std::size_t leaf_bytes = leaf_count_ * sizeof(Leaf);
    std::memcpy(block.data(), block_.data(), node_count_ * sizeof(Node));
    std::memcpy(block.data() + bytes - leaf_bytes, block_.data() + block_.size() - leaf_bytes,
                leaf_bytes);
  }
  block_ = std::move(block);
  empty_leaf_ = reinterpret_cast<Leaf*>(block_.data() + bytes) - 1;
}

double NodeStore::fraction_used() const {
  return static_cast<double>(used_bytes()) / static_cast<double>(block_.size());
}

std::uint64_t NodeStore::memory_bytes() const {
  return std::max(peak_used_bytes_, used_bytes()) + node_index_.memory_bytes() +
         leaf_index_.memory_bytes();
}

}  // namespace petri::hashlife
