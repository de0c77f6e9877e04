#include "engines/hashlife/node_store.h"

#include <algorithm>
#include <bit>
#include <cstring>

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

using QuadHalves = std::array<std::uint64_t, 2>;

bool differ(const Quad& a, const Quad& b) {
  const auto first = std::bit_cast<QuadHalves>(a);
  const auto second = std::bit_cast<QuadHalves>(b);
  return ((first[0] ^ second[0]) | (first[1] ^ second[1])) != 0;
}

std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
  __extension__ const auto product = static_cast<unsigned __int128>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

std::uint64_t hash_of(const Quad& children) {
  const auto [north, south] = std::bit_cast<QuadHalves>(children);
  return folded_product(north ^ 0x9E3779B97F4A7C15U, south ^ 0xC2B2AE3D27D4EB4FU);
}

std::uint64_t hash_of(const Leaf& cells) {
  std::uint64_t hash = 0;
  std::uint64_t key = 0x9E3779B97F4A7C15U;
#pragma GCC unroll 8
  for (int at = 0; at < Leaf::side; at += 4) {
    std::array<std::uint64_t, 2> words;
    std::memcpy(words.data(), &cells.words[at], sizeof(words));
    hash += folded_product(words[0] ^ key, words[1] ^ std::rotl(key, 23));
    key = key * 0xD1342543DE82EF95U + 1;
  }
  return hash;
}

// `most` is how many items could ever be stored.
template <typename HashOf>
void update_index(HashIndex& index, std::uint32_t count, std::size_t most, HashOf hash_by_number,
                  const std::function<void()>& pause) {
  const std::size_t capacity = index.capacity();
  if (count >= capacity - capacity / 16 && capacity <= most) {
    const std::size_t wanted = std::max<std::size_t>(1024, count * (count < 1 << 22 ? 4UL : 2UL));
    index.reset(static_cast<std::uint32_t>(std::min(most + 1, wanted)));
  }
  constexpr std::uint32_t stretch = 1 << 15;
  while (index.listed() < count) {
    pause();
    index.list_up_to(std::min(count, index.listed() + stretch), hash_by_number);
  }
}

}  // namespace

NodeStore::NodeStore(std::uint64_t budget_bytes) : budget_bytes_(budget_bytes) {
  const std::size_t most = budget_bytes == 0 ? max_block_bytes : block_bytes_within(budget_bytes);
  use_block(most < 8 * first_block_bytes ? most : first_block_bytes, Pages::Use::Sparse);
  update_indexes();
}

[[gnu::always_inline]] inline Id NodeStore::intern(const Quad& children, std::uint64_t hash) {
  if (!differ(children, {})) return 0;
  const auto [known, slot] =
      node_index_.find(hash, [&](Id number) { return !differ(node(number).children, children); });
  if (known != 0) return static_cast<Id>(known);
  if (used_bytes() + sizeof(Node) > block_.size()) throw StoreFull();
  const auto id = static_cast<Id>(node_count_++);
  node(id) = {.children = children};
  node_index_.list_next(slot, hash);
  if (node_count_ == node_index_.capacity()) update_indexes();
  return id;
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

Id NodeStore::intern(const Quad& children) {
  return intern(children, hash_of(children));
}

Id NodeStore::intern(const Leaf& cells) {
  return intern(cells, hash_of(cells));
}

// Most searches end at their first guess. Those are settled without a branch, so that a wait for
// one does not hold up the next.
void NodeStore::intern_all(std::span<const Quad> quads, Id* ids) {
  std::array<std::uint64_t, max_searches> hashes;
  for (std::size_t at = 0; at < quads.size(); ++at)
    node_index_.prefetch(hashes[at] = hash_of(quads[at]));
  std::array<std::uint32_t, max_searches> unsettled;
  std::size_t unsettled_count = 0;
  for (std::uint32_t at = 0; at < quads.size(); ++at) {
    ids[at] = static_cast<Id>(node_index_.guess(hashes[at]));
    unsettled[unsettled_count] = at;
    unsettled_count += differ(node(ids[at]).children, quads[at]) ? 1 : 0;
  }
  for (const std::uint32_t at : std::span(unsettled.data(), unsettled_count)) {
    ids[at] = intern(quads[at], hashes[at]);
  }
}

void NodeStore::intern_all(std::span<const Leaf> leaves, Id* ids) {
  std::array<std::uint64_t, max_searches> hashes;
  const std::size_t count = leaves.size();
  for (std::size_t at = 0; at < count; ++at) leaf_index_.prefetch(hashes[at] = hash_of(leaves[at]));
  for (std::size_t at = 0; at < count; ++at)
    prefetch(-static_cast<Id>(leaf_index_.guess(hashes[at])));
  for (std::size_t at = 0; at < count; ++at) ids[at] = intern(leaves[at], hashes[at]);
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

bool NodeStore::is_crowded() const {
  return block_.size() - used_bytes() < std::max(block_.size() / 10, min_block_bytes);
}

std::uint64_t NodeStore::memory_bytes() const {
  return std::max(peak_used_bytes_, used_bytes()) + node_index_.memory_bytes() +
         leaf_index_.memory_bytes();
}

}  // namespace petri::hashlife
