#include "engines/kernels/fate_cache.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>

#include "life/rules/decision_tree.h"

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

}  // namespace

FateCache::FateCache(const Rule& rule, bool from_odd_generation)
    : rule_(rule),
      from_odd_(from_odd_generation),
      entries_(sizeof(std::uint64_t) << fate_index_bits, Pages::Use::Sparse) {
  int byte = 0;
  for (const int cell : {0, 1, 2, 3, 6, 7, 8, 5}) {
    if ((rule.square_mask() >> cell & 1) != 0) key_mask_ |= std::uint64_t{255} << 8 * byte;
    ++byte;
  }
}

[[gnu::noinline]] std::uint8_t FateCache::work_out(const std::uint8_t* cell,
                                                   std::ptrdiff_t stride) const {
  return rule_.next({cell, stride}, from_odd_);
}

template <typename Use>
auto FateCache::with_fates(std::ptrdiff_t stride, Use use) const {
  if (const DecisionTree* const tree = rule_.tree(); tree != nullptr && tree->order.size() == 5) {
    std::array<std::ptrdiff_t, 5> offsets{};
    for (int at = 0; at < 5; ++at) offsets[at] = tree->order[at].y * stride + tree->order[at].x;
    return use(
        [offsets, entries = tree->entries.data(), root = tree->root](const std::uint8_t* cell) {
          std::uint32_t node = root;
#pragma GCC unroll 5
          for (const std::ptrdiff_t offset : offsets) node = entries[node + cell[offset]];
          return static_cast<std::uint8_t>(node);
        });
  }
  auto* const entries = reinterpret_cast<std::uint64_t*>(entries_.data());
  return use([this, entries, stride, key_mask = key_mask_](const std::uint8_t* cell) {
    const std::uint64_t above =
        (bytes_at<std::uint32_t>(cell - stride - 1) & 0xFFFFFF) | std::uint32_t{cell[-1]} << 24;
    const std::uint64_t below =
        (bytes_at<std::uint32_t>(cell + stride - 1) & 0xFFFFFF) | std::uint32_t{cell[1]} << 24;
    const std::uint64_t scrambled =
        (((above | below << 32) & key_mask) + *cell * std::uint64_t{0x2545F4914F6CDD1D}) *
        0x9E3779B97F4A7C15U;
    const std::uint64_t wanted = scrambled << fate_index_bits | fate_in_use | *cell << 8;
    const std::atomic_ref entry(entries[scrambled >> (64 - fate_index_bits)]);
    std::uint64_t fate = entry.load(std::memory_order_relaxed) ^ wanted;
    if (fate > 255) [[unlikely]] {
      fate = work_out(cell, stride);
      entry.store(wanted | fate, std::memory_order_relaxed);
    }
    return static_cast<std::uint8_t>(fate);
  });
}

int FateCache::step_row(const std::uint8_t* cells, std::ptrdiff_t stride, int count,
                        std::uint8_t* next) const {
  return with_fates(stride, [=](const auto fate_of) {
    int population = 0;
    for (int first = 0; first < count; first += 8) {
      const int end = std::min(first + 8, count);
      std::uint64_t any = 0;
#pragma GCC unroll 3
      for (const std::uint8_t* row : {cells - stride, cells, cells + stride}) {
        any |= bytes_at<std::uint64_t>(row + first - 1) | bytes_at<std::uint64_t>(row + first + 1);
      }
      if (any == 0 && end == first + 8) {
        std::memset(next + first, 0, 8);
        continue;
      }
      for (int x = first; x < end; ++x) {
        const std::uint8_t fate = fate_of(cells + x);
        next[x] = fate;
        population += fate != 0 ? 1 : 0;
      }
    }
    return population;
  });
}

void FateCache::step_square(const std::uint8_t* cells, const SquareBits& wanted,
                            std::uint8_t* next) const {
  with_fates(16, [=](const auto fate_of) {
    for (int word = 0; word < 4; ++word) {
      for (std::uint64_t bits = wanted[word]; bits != 0; bits &= bits - 1) {
        const int at = 64 * word + std::countr_zero(bits);
        next[at] = fate_of(cells + at);
      }
    }
  });
}

}  // namespace petri
