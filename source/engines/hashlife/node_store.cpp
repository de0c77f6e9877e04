#include "engines/hashlife/node_store.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace petri::hashlife {
namespace {

constexpr std::size_t first_block_bytes = 1 << 20;
constexpr std::size_t min_block_bytes = 1 << 14;
// Keeps ids and slots within 31 bits.
constexpr std::size_t max_block_bytes =
    std::min<std::uint64_t>(std::uint64_t{sizeof(Node)} << 29, PTRDIFF_MAX);

// The rest of the budget is for both indexes at their largest, and the collector's marks.
std::size_t block_bytes_within(std::uint64_t budget_bytes) {
  const std::size_t bytes =
      std::clamp<std::uint64_t>(budget_bytes / 4 * 3, min_block_bytes, max_block_bytes);
  return bytes - bytes % min_block_bytes;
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

using hashlife::differ;

bool differ(const Leaf& a, const Leaf& b) {
  std::uint32_t difference = 0;
  for (int at = 0; at < Leaf::side; ++at) difference |= a.words[at] ^ b.words[at];
  return difference != 0;
}

template <typename Cells>
constexpr bool is_leaf = std::is_same_v<Cells, Leaf>;

template <typename Cells>
constexpr std::size_t stored_bytes = is_leaf<Cells> ? sizeof(Leaf) : sizeof(Node);

template <typename Cells>
Id id_of(std::uint32_t number) {
  return is_leaf<Cells> ? -static_cast<Id>(number) : static_cast<Id>(number);
}

}  // namespace

NodeStore::NodeStore(int leaf_level, std::uint64_t budget_bytes, Workers workers)
    : leaf_level_(leaf_level), workers_(std::move(workers)), budget_bytes_(budget_bytes) {
  const std::size_t most = budget_bytes == 0 ? max_block_bytes : block_bytes_within(budget_bytes);
  use_block(most < 8 * first_block_bytes ? most : first_block_bytes, Pages::Use::Sparse);
  nodes_.runs.resize(workers_.threads());
  leaves_.runs.resize(workers_.threads());
  update_indexes();
}

void NodeStore::Shelf::restart(std::uint32_t new_count) {
  index.clear();
  std::ranges::fill(runs, Run());
  listed = 0;
  unlisted_end = count = new_count;
}

template <typename Cells>
NodeStore::Shelf& NodeStore::shelf() {
  return is_leaf<Cells> ? leaves_ : nodes_;
}

template <typename Cells>
Cells& NodeStore::cells_of(Id id) const {
  if constexpr (is_leaf<Cells>) {
    return empty_leaf_[id];
  } else {
    return node(id).children;
  }
}

template <typename Cells>
Cells& NodeStore::stored(std::uint32_t number) const {
  return cells_of<Cells>(id_of<Cells>(number));
}

template <typename Cells>
[[gnu::noinline]] void NodeStore::take_run(Shelf::Run& run) {
  Shelf& from = shelf<Cells>();
  {
    const std::scoped_lock lock(taking_a_run_);
    const auto length = std::clamp<std::uint32_t>(from.count / 64, 1, 16384 / stored_bytes<Cells>);
    if (used_bytes() + length * stored_bytes < Cells >> block_.size()) throw StoreFull();
    if (from.count + length > from.index.capacity()) throw IndexFull();
    run = {from.count, from.count + length};
    from.count += length;
  }
  if constexpr (is_leaf<Cells>) {
    std::fill_n(&stored<Leaf>(run.end - 1), run.end - run.next, Leaf{});
  } else {
    std::fill_n(&node(id_of<Quad>(run.next)), run.end - run.next, Node{});
  }
}

template <typename Cells>
[[gnu::always_inline]] inline std::uint32_t NodeStore::find_or_add(const Cells& cells,
                                                                   std::uint64_t hash, int lane) {
  Shelf::Run& run = shelf<Cells>().runs[lane];
  bool was_stored = false;
  const std::uint32_t number = shelf<Cells>().index.find_or_add(
      hash, is_shared_, [&](std::uint32_t other) { return !differ(stored<Cells>(other), cells); },
      [&] {
        if (run.next == run.end) take_run<Cells>(run);
        stored<Cells>(run.next) = cells;
        was_stored = true;
        return run.next;
      });
  if (was_stored && number == run.next) {
    ++run.next;
  } else if (was_stored) {
    stored<Cells>(run.next) = {};
  }
  return number;
}

template <typename Cells>
Id NodeStore::intern_one(const Cells& cells) {
  if (!differ(cells, Cells{})) return 0;
  if (const Shelf::Run& run = shelf<Cells>().runs[0]; run.next == run.end) update_indexes();
  return id_of<Cells>(find_or_add(cells, hash_of(cells), 0));
}

// Each pass asks for the memory that the next one reads.
template <typename Cells>
void NodeStore::intern_many(std::span<const Cells> squares, Id* ids, int lane) {
  const HashIndex::View index(shelf<Cells>().index);
  std::array<std::uint64_t, max_searches> hashes;
  std::array<std::uint32_t, max_searches> open;
  std::size_t count = 0;
  for (std::size_t at = 0; at < squares.size(); ++at) {
    const bool has_cells = differ(squares[at], Cells{});
    index.prefetch(hashes[at] = hash_of(squares[at]));
    ids[at] = 0;
    open[count] = static_cast<std::uint32_t>(at);
    count += has_cells ? 1 : 0;
  }

  for (const std::uint32_t at : std::span(open.data(), count)) {
    ids[at] = id_of<Cells>(index.guess(hashes[at]));
    is_leaf<Cells> ? prefetch_leaf(ids[at]) : prefetch_node(ids[at]);
  }

  for (const std::uint32_t at : std::span(open.data(), std::exchange(count, 0))) {
    const bool is_wrong = differ(cells_of<Cells>(ids[at]), squares[at]);
    open[count] = at;
    count += is_wrong ? 1 : 0;
  }

  for (const std::uint32_t at : std::span(open.data(), count)) {
    ids[at] = id_of<Cells>(find_or_add(squares[at], hashes[at], lane));
  }
}

Id NodeStore::intern(const Quad& children) {
  return intern_one(children);
}

Id NodeStore::intern(const Leaf& cells) {
  return intern_one(cells);
}

void NodeStore::intern_all(std::span<const Quad> quads, Id* ids, int lane) {
  intern_many(quads, ids, lane);
}

void NodeStore::intern_all(std::span<const Leaf> leaves, Id* ids, int lane) {
  intern_many(leaves, ids, lane);
}

template <typename Cells>
void NodeStore::update_index(const std::function<void()>& pause) {
  Shelf& items = shelf<Cells>();
  const std::size_t most = block_.size() / stored_bytes<Cells>;
  const std::size_t capacity = items.index.capacity();
  if (items.count >= capacity - capacity / 16 && capacity <= most) {
    const std::size_t wanted = std::size_t{items.count} * (items.count < 1 << 19 ? 4 : 2);
    items.index.reset(
        static_cast<std::uint32_t>(std::min(most + 1, std::max<std::size_t>(1024, wanted))));
    items.listed = 0;
    items.unlisted_end = items.count;
  }

  constexpr std::uint32_t group = 64;
  constexpr std::uint32_t share = 1024 * group;
  const bool is_shared = workers_.threads() > 1 && items.unlisted_end - items.listed > share;
  const auto list_group = [&](std::uint32_t first) {
    const std::uint32_t count = std::min(group, items.unlisted_end - first);
    std::array<std::uint64_t, group> hashes;
    for (std::uint32_t at = 0; at < count; ++at) {
      HashIndex::View(items.index).prefetch(hashes[at] = hash_of(stored<Cells>(first + at)));
    }
    for (std::uint32_t at = 0; at < count; ++at) {
      if (!differ(stored<Cells>(first + at), Cells{})) continue;
      items.index.find_or_add(
          hashes[at], is_shared, [](std::uint32_t) { return false; }, [&] { return first + at; });
    }
  };
  while (items.listed < items.unlisted_end) {
    const std::uint32_t end =
        std::min(items.unlisted_end, items.listed + 2 * share * workers_.threads());
    workers_.for_each((end - items.listed + share - 1) / share, [&](std::size_t index, int) {
      const auto from = static_cast<std::uint32_t>(items.listed + index * share);
      for (std::uint32_t first = from; first < std::min(end, from + share); first += group)
        list_group(first);
    });
    items.listed = end;
    if (end < items.unlisted_end) pause();
  }
}

void NodeStore::update_indexes(const std::function<void()>& pause) {
  update_index<Quad>(pause);
  update_index<Leaf>(pause);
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
    const std::size_t leaf_bytes = leaves_.count * sizeof(Leaf);
    std::memcpy(block.data(), block_.data(), nodes_.count * sizeof(Node));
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
  return std::max(peak_used_bytes_, used_bytes()) + nodes_.index.memory_bytes() +
         leaves_.index.memory_bytes();
}

}  // namespace petri::hashlife
