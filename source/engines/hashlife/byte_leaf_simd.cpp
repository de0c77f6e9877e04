// Steps leaves of bytes. Most cells of a machine stand still, so a generation works out only those
// beside one that is restless or has just changed.

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engines/hashlife/leaf.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/hashlife/byte_leaf_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/fates-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::hashlife::HWY_NAMESPACE {
namespace {

namespace fates = petri::fates::HWY_NAMESPACE;

constexpr int half = Leaf::byte_side;
constexpr int side = 2 * half;
static_assert(side * side == FateCache::most_run_cells);

// A bit for each cell, row by row.
using SquareBits = std::array<std::uint64_t, 4>;

// Those cells and their neighbours, but for any within `margin` of the edge. `diagonals` is all
// ones if a cell has neighbours at its corners, and otherwise zero.
HWY_INLINE SquareBits spread(const SquareBits& bits, std::uint64_t diagonals, int margin) {
  const std::uint64_t columns =
      (0xFFFFU >> 2 * margin << margin) * std::uint64_t{0x0001000100010001};
  const SquareBits inside{columns << 8 * margin << 8 * margin, columns, columns,
                          columns >> 8 * margin >> 8 * margin};
  SquareBits near{};
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word) {
    const std::uint64_t upright = bits[word] << 16 | bits[word] >> 16 |
                                  (word > 0 ? bits[word - 1] >> 48 : 0) |
                                  (word < 3 ? bits[word + 1] << 48 : 0);
    const std::uint64_t across = bits[word] | (upright & diagonals);
    near[word] = (upright | across | across << 1 | across >> 1) & inside[word];
  }
  return near;
}

}  // namespace

void advance_bytes(const LeafRule& rule, const LeafSquare& leaves, int generations, bool from_odd,
                   Leaf& middle) {
  // Two squares, with a gap around each for the neighbours of its edges.
  constexpr int gap = 64;
  HWY_ALIGN std::uint8_t cells[2 * side * side + 3 * gap];
#pragma GCC unroll 3
  for (int at = 0; at < 3; ++at)
    fates::store_word(fates::zero_word(), &cells[at * (gap + side * side)]);
  std::uint8_t* now = &cells[gap];
  std::uint8_t* next = now + side * side + gap;
#pragma GCC unroll 4
  for (int at = 0; at < 4; ++at) {
#pragma GCC unroll 8
    for (int y = 0; y < half; ++y)
      std::memcpy(&now[(at / 2 * half + y) * side + at % 2 * half], leaves[at]->byte_row(y), half);
  }

  const bool alternates = rule.fates[0] != rule.fates[1];
  const std::uint64_t diagonals = rule.has_diagonals ? ~std::uint64_t{0} : 0;
  for (int done = 0; done < generations; ++done) {
    const FateCache& cache = *rule.fates[(done + (from_odd ? 1 : 0)) % 2];
    SquareBits active;
#pragma GCC unroll 4
    for (int word = 0; word < 4; ++word) {
      active[word] = done == 0 || alternates
                         ? fates::restless_bits(cache, now + 64 * word)
                         : fates::differences(fates::load_word(now + 64 * word),
                                              fates::load_word(next + 64 * word));
    }
    // Each generation makes only what the next ones need.
    const SquareBits wanted = spread(active, diagonals, half / 2 - (generations - 1 - done));
    if ((wanted[0] | wanted[1] | wanted[2] | wanted[3]) == 0) break;
    fates::step_run(cache, now, side, wanted, next);
    std::swap(now, next);
  }

  middle = {};
#pragma GCC unroll 8
  for (int y = 0; y < half; ++y)
    std::memcpy(middle.byte_row(y), &now[(half / 2 + y) * side + half / 2], half);
}

}  // namespace petri::hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::hashlife {
HWY_EXPORT(advance_bytes);

void advance_byte_leaves(const LeafRule& rule, const LeafSquare& square, int generations,
                         bool from_odd, Leaf& middle) {
  HWY_DYNAMIC_DISPATCH(advance_bytes)(rule, square, generations, from_odd, middle);
}

}  // namespace petri::hashlife
#endif
