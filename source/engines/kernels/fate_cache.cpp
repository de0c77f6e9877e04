#include "engines/kernels/fate_cache.h"

#include <atomic>
#include <bit>
#include <cstring>

namespace petri {
namespace {

// The eight neighbours make a key of 64 bits, which is scrambled one to one. Its top bits pick an
// entry. That holds the rest, and below them a bit to say that it is in use, the cell's own state
// and its fate. So an entry is one word, and is never wrong.
constexpr int fate_index_bits = 17;
constexpr std::uint64_t fate_in_use = 1 << 16;

template <typename Word>
Word bytes_at(const std::uint8_t* bytes) {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

template <typename FateOf>
[[gnu::always_inline]] inline void write_fates(FateCache::RunBits wanted, std::uint8_t* next,
                                               FateOf fate_of) {
  std::size_t first = 0;
  for (std::uint64_t bits : wanted) {
    for (; bits != 0; bits &= bits - 1) {
      const std::size_t at = first + static_cast<unsigned>(std::countr_zero(bits));
      next[at] = static_cast<std::uint8_t>(fate_of(at));
    }
    first += 64;
  }
}

template <std::size_t Steps>
void walk_triples(const TripleTree& tree, const std::uint16_t* numbers, FateCache::RunBits wanted,
                  std::uint8_t* next) {
  write_fates(wanted, next, [numbers, entries = tree.entries.data()](std::size_t at) {
    std::uint32_t node = 0;
#pragma GCC unroll 3
    for (std::size_t step = 0; step < Steps; ++step)
      node = entries[node + numbers[step * FateCache::most_run_cells + at]];
    return node;
  });
}

}  // namespace

FateCache::FateCache(const Rule& rule, bool from_odd_generation)
    : rule_(rule),
      from_odd_(from_odd_generation),
      restless_(restless_states(rule)),
      tree_(rule.tree()) {
  if (tree_ != nullptr) {
    shuffles_ = shuffle_steps(*tree_, rule.states());
    triples_ = TripleTree::from(*tree_, rule.states());
    for (const ShuffleStep& step : shuffles_)
      shuffling_cost_ += 4 * (1 + step.kinds.shuffles() + step.entries.shuffles());
    single_cost_ = 7 + 3 * static_cast<int>(tree_->order.size());
    return;
  }
  entries_ = Pages(sizeof(std::uint64_t) << fate_index_bits, Pages::Use::Sparse);
  int byte = 0;
  for (const int cell : {0, 1, 2, 3, 6, 7, 8, 5}) {
    if ((rule.square_mask() >> cell & 1) != 0) key_mask_ |= std::uint64_t{255} << 8 * byte;
    ++byte;
  }
}

void FateCache::step_singly(const std::uint8_t* cells, std::ptrdiff_t stride, RunBits wanted,
                            std::uint8_t* next) const {
  if (tree_ == nullptr) return recall(cells, stride, wanted, next);
  with_walker(*tree_, stride, [=](const auto& walker) {
    write_fates(wanted, next, [=](std::size_t at) { return walker.fate_of(cells + at); });
  });
}

void FateCache::step_triples(const std::uint16_t* numbers, RunBits wanted,
                             std::uint8_t* next) const {
  if (triples_.steps.size() == 3) return walk_triples<3>(triples_, numbers, wanted, next);
  if (triples_.steps.size() == 2) return walk_triples<2>(triples_, numbers, wanted, next);
  walk_triples<1>(triples_, numbers, wanted, next);
}

[[gnu::noinline]] std::uint8_t FateCache::work_out(const std::uint8_t* cell,
                                                   std::ptrdiff_t stride) const {
  return rule_.next({cell, stride}, from_odd_);
}

void FateCache::recall(const std::uint8_t* cells, std::ptrdiff_t stride, RunBits wanted,
                       std::uint8_t* next) const {
  auto* const entries = reinterpret_cast<std::uint64_t*>(entries_.data());
  write_fates(wanted, next, [this, cells, entries, stride, key_mask = key_mask_](std::size_t at) {
    const std::uint8_t* const cell = cells + at;
    const std::uint64_t above =
        (bytes_at<std::uint32_t>(cell - stride - 1) & 0xFFFFFF) | std::uint32_t{cell[-1]} << 24;
    const std::uint64_t below =
        (bytes_at<std::uint32_t>(cell + stride - 1) & 0xFFFFFF) | std::uint32_t{cell[1]} << 24;
    const std::uint64_t scrambled =
        (((above | below << 32) & key_mask) + *cell * std::uint64_t{0x2545F4914F6CDD1D}) *
        0x9E3779B97F4A7C15U;
    const std::uint64_t known = scrambled << fate_index_bits | fate_in_use | *cell << 8;
    const std::atomic_ref entry(entries[scrambled >> (64 - fate_index_bits)]);
    std::uint64_t fate = entry.load(std::memory_order_relaxed) ^ known;
    if (fate > 255) [[unlikely]] {
      fate = work_out(cell, stride);
      entry.store(known | fate, std::memory_order_relaxed);
    }
    return fate;
  });
}

}  // namespace petri
