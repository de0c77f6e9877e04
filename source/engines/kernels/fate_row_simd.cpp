// FateCache::step_row.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "engines/kernels/fate_cache.h"
#include "life/block.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/kernels/fate_row_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/fates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

namespace fates = petri::fates::HWY_NAMESPACE;

// FateCache::step_row for one run, but it reads and writes whole words.
int step_whole_words(const FateCache& cache, const std::uint8_t* cells, std::ptrdiff_t stride,
                     int count, std::uint8_t* next) {
  const int words = (count + 63) / 64;
  const auto is_restless = [&](int x) {
    const auto& restless = cache.restless().bytes;
    return (restless[cells[x - stride]] | restless[cells[x]] | restless[cells[x + stride]]) & 1U;
  };
  // A bit for each column of three cells, with a word more on either side.
  std::array<std::uint64_t, FateCache::most_run_words + 2> columns;
  columns[0] = std::uint64_t{is_restless(-1)} << 63;
  for (int word = 0; word < words; ++word) {
    const std::uint8_t* const first = cells + 64 * word;
    columns[word + 1] = fates::restless_bits(cache, first - stride) |
                        fates::restless_bits(cache, first) |
                        fates::restless_bits(cache, first + stride);
  }
  columns[words + 1] = is_restless(64 * words);

  const auto in_row = [&](int word) { return bit_run(0, std::min(64, count - 64 * word)); };
  std::array<std::uint64_t, FateCache::most_run_words> wanted;
  for (int word = 0; word < words; ++word) {
    const std::uint64_t own = columns[word + 1];
    wanted[word] =
        (own | own << 1 | own >> 1 | columns[word] >> 63 | columns[word + 2] << 63) & in_row(word);
  }
  fates::step_run(cache, cells, stride, {wanted.data(), static_cast<std::size_t>(words)}, next);

  std::size_t population = 0;
  for (int word = 0; word < words; ++word)
    population += hwy::PopCount(
        fates::differences(fates::load_word(next + 64 * word), fates::zero_word()) & in_row(word));
  return static_cast<int>(population);
}

}  // namespace

int step_fate_row(const FateCache& cache, const std::uint8_t* cells, std::ptrdiff_t stride,
                  int count, std::uint8_t* next) {
  const int rest = count % 64;
  const int whole = count - rest;
  int population = 0;
  for (int x = 0; x < whole; x += FateCache::most_run_cells) {
    population += step_whole_words(cache, cells + x, stride,
                                   std::min(whole - x, FateCache::most_run_cells), next + x);
  }
  if (rest == 0) return population;

  constexpr int copy_stride = 80;
  std::array<std::uint8_t, 3 * copy_stride> copy{};
  std::array<std::uint8_t, 64> stepped;
  for (int row = 0; row < 3; ++row)
    std::memcpy(&copy[row * copy_stride], cells + (row - 1) * stride + whole - 1, rest + 2);
  population += step_whole_words(cache, &copy[copy_stride + 1], copy_stride, rest, stepped.data());
  std::memcpy(next + whole, stepped.data(), rest);
  return population;
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {
HWY_EXPORT(step_fate_row);

int FateCache::step_row(const std::uint8_t* cells, std::ptrdiff_t stride, int count,
                        std::uint8_t* next) const {
  return HWY_DYNAMIC_DISPATCH(step_fate_row)(*this, cells, stride, count, next);
}

}  // namespace petri
#endif
