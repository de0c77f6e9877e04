// The vector half of FateCache. Included once for each instruction set.
#if defined(PETRI_KERNELS_FATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_KERNELS_FATES_INL_H
#undef PETRI_KERNELS_FATES_INL_H
#else
#define PETRI_KERNELS_FATES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>

#include "base/lookup-inl.h"
#include "engines/kernels/fate_cache.h"

HWY_BEFORE_NAMESPACE();
namespace petri::fates::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, 64>;
using Numbers = hn::CappedTag<std::uint16_t, 32>;
inline constexpr int byte_lanes = hn::MaxLanes(Bytes());
inline constexpr int number_lanes = hn::MaxLanes(Numbers());
inline constexpr int word_vectors = 64 / byte_lanes;

// The 64 cells that a word of bits stands for.
struct Word {
  hn::Vec<Bytes> at[word_vectors];
};

HWY_INLINE Word load_word(const std::uint8_t* cells) {
  Word word;
#pragma GCC unroll 4
  for (int part = 0; part < word_vectors; ++part)
    word.at[part] = hn::LoadU(Bytes(), cells + part * byte_lanes);
  return word;
}

HWY_INLINE void store_word(const Word& word, std::uint8_t* cells) {
#pragma GCC unroll 4
  for (int part = 0; part < word_vectors; ++part)
    hn::StoreU(word.at[part], Bytes(), cells + part * byte_lanes);
}

HWY_INLINE Word zero_word() {
  Word word;
#pragma GCC unroll 4
  for (hn::Vec<Bytes>& part : word.at) part = hn::Zero(Bytes());
  return word;
}

HWY_INLINE std::uint64_t differences(const Word& first, const Word& second) {
  std::uint64_t same = 0;
#pragma GCC unroll 4
  for (int part = 0; part < word_vectors; ++part) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Bytes(), hn::Eq(first.at[part], second.at[part]),
                      reinterpret_cast<std::uint8_t*>(&bits));
    same |= bits << part * byte_lanes;
  }
  return ~same;
}

// An index past the table's size gives any of its bytes.
HWY_INLINE Word look_up(const ByteLookup& table, const Word& indexes) {
  Word found;
#if HWY_TARGET == HWY_SCALAR
  for (int at = 0; at < 64; ++at)
    found.at[at] = hn::Set(Bytes(), table.bytes[hn::GetLane(indexes.at[at])]);
#else
  const Bytes tag;
  Word low;
  Word high;
  const auto first_bytes = hn::LoadDup128(tag, table.bytes.data());
#pragma GCC unroll 4
  for (int part = 0; part < word_vectors; ++part) {
    low.at[part] = indexes.at[part] & hn::Set(tag, 15);
    high.at[part] = indexes.at[part] ^ low.at[part];
    found.at[part] = petri::HWY_NAMESPACE::shuffle_bytes(first_bytes, low.at[part]);
  }
  auto starts = hn::Zero(tag);
  for (int start = 16; start < table.size; start += 16) {
    const auto bytes = hn::LoadDup128(tag, &table.bytes[start]);
    starts = starts + hn::Set(tag, 16);
#pragma GCC unroll 4
    for (int part = 0; part < word_vectors; ++part) {
      found.at[part] =
          hn::IfThenElse(hn::Eq(high.at[part], starts),
                         petri::HWY_NAMESPACE::shuffle_bytes(bytes, low.at[part]), found.at[part]);
    }
  }
#endif
  return found;
}

HWY_INLINE std::uint64_t restless_bits(const FateCache& cache, const std::uint8_t* cells) {
  return differences(look_up(cache.restless(), load_word(cells)), zero_word());
}

HWY_INLINE void step_word_by_shuffles(const FateCache& cache, const std::uint8_t* cells,
                                      std::ptrdiff_t stride, std::uint8_t* next) {
  Word nodes = zero_word();
  const CellPoint* cell = cache.tree()->order.data();
  for (const ShuffleStep& step : cache.shuffles()) {
    Word states = load_word(cells + cell->y * stride + cell->x);
    if (step.kinds.size != 0) states = look_up(step.kinds, states);
#pragma GCC unroll 4
    for (int part = 0; part < word_vectors; ++part)
      nodes.at[part] = nodes.at[part] + states.at[part];
    nodes = look_up(step.entries, nodes);
    ++cell;
  }
  store_word(nodes, next);
}

HWY_INLINE void step_by_triples(const FateCache& cache, const std::uint8_t* cells,
                                std::ptrdiff_t stride, FateCache::RunBits wanted,
                                std::uint8_t* next) {
  const Numbers tag;
  const hn::Rebind<std::uint8_t, Numbers> narrow;
  HWY_ALIGN std::uint16_t numbers[3 * FateCache::most_run_cells];
  std::uint16_t* step_numbers = numbers;
  for (const std::array<TripleTree::Digit, 3>& digits : cache.triples().steps) {
    const std::uint8_t* inputs[3];
    hn::Vec<Numbers> weights[3];
#pragma GCC unroll 3
    for (int digit = 0; digit < 3; ++digit) {
      inputs[digit] = cells + digits[digit].cell.y * stride + digits[digit].cell.x;
      weights[digit] = hn::Set(tag, digits[digit].weight);
    }
#pragma GCC unroll 2
    for (std::size_t at = 0; at < 64 * wanted.size(); at += number_lanes) {
      auto number = hn::Zero(tag);
#pragma GCC unroll 3
      for (int digit = 0; digit < 3; ++digit)
        number =
            number + weights[digit] * hn::PromoteTo(tag, hn::LoadU(narrow, inputs[digit] + at));
      hn::Store(number, tag, step_numbers + at);
    }
    step_numbers += FateCache::most_run_cells;
  }
  cache.step_triples(numbers, wanted, next);
}

// Writes a run of cells to `next`. The `wanted` ones get their next state, and each of the others
// either that or the state that it has. It reads the neighbours of all, but only those of the
// wanted ones need be states of the rule.
HWY_INLINE void step_run(const FateCache& cache, const std::uint8_t* cells, std::ptrdiff_t stride,
                         FateCache::RunBits wanted, std::uint8_t* next) {
  int count = 0;
  int busy_words = 0;
  for (std::size_t word = 0; word < wanted.size(); ++word) {
    count += static_cast<int>(hwy::PopCount(wanted[word]));
    busy_words += wanted[word] != 0 ? 1 : 0;
    store_word(load_word(cells + 64 * word), next + 64 * word);
  }
  if (count == 0) return;

  const auto steps = static_cast<int>(cache.triples().steps.size());
  const int number_vectors = static_cast<int>(wanted.size()) * 64 / number_lanes;
  const int singly = count * cache.single_cost();
  const int by_triples =
      steps == 0 ? INT_MAX : 10 * steps * number_vectors + count * (7 + 3 * steps);
  const int by_shuffles =
      cache.shuffles().empty() ? INT_MAX : busy_words * word_vectors * cache.shuffling_cost();
  if (by_shuffles < singly && by_shuffles < by_triples) {
    for (std::size_t word = 0; word < wanted.size(); ++word) {
      if (wanted[word] != 0)
        step_word_by_shuffles(cache, cells + 64 * word, stride, next + 64 * word);
    }
  } else if (by_triples < singly) {
    step_by_triples(cache, cells, stride, wanted, next);
  } else {
    cache.step_singly(cells, stride, wanted, next);
  }
}

}  // namespace petri::fates::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
