// Steps leaves of bytes. Most cells of a machine stand still, so a generation works out only those
// beside one that has just changed.

#include <array>
#include <cstdint>
#include <cstring>

#include "engines/hashlife/leaf.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/hashlife/byte_leaf_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::hashlife::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using SquareBits = FateCache::SquareBits;

constexpr int half = Leaf::byte_side;
constexpr int side = 2 * half;
static_assert(side == 16);

struct alignas(64) Square {
  std::array<std::uint8_t, (side + 1) * side> cells;  // FateCache reads a little too far.
};

HWY_INLINE SquareBits differences(const Square& first, const Square& second) {
  const hn::CappedTag<std::uint8_t, 64> bytes;
  SquareBits bits{};
#pragma GCC unroll 16
  for (int at = 0; at < side * side; at += hn::MaxLanes(bytes)) {
    std::uint64_t part = 0;
    hn::StoreMaskBits(bytes,
                      hn::Ne(hn::Load(bytes, &first.cells[at]), hn::Load(bytes, &second.cells[at])),
                      reinterpret_cast<std::uint8_t*>(&part));
    bits[at / 64] |= part << at % 64;
  }
  return bits;
}

// Those cells and their neighbours, but for any within `margin` of the edge.
HWY_INLINE SquareBits spread(SquareBits bits, int margin) {
  for (std::uint64_t& word : bits) word |= word << 1 | word >> 1;
  const std::uint64_t columns =
      (0xFFFFU >> 2 * margin << margin) * std::uint64_t{0x0001000100010001};
  const SquareBits inside{columns << 8 * margin << 8 * margin, columns, columns,
                          columns >> 8 * margin >> 8 * margin};
  SquareBits near{};
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word) {
    near[word] = (bits[word] | bits[word] << 16 | bits[word] >> 16 |
                  (word > 0 ? bits[word - 1] >> 48 : 0) | (word < 3 ? bits[word + 1] << 48 : 0)) &
                 inside[word];
  }
  return near;
}

}  // namespace

void advance_bytes(const LeafRule& rule, const LeafSquare& leaves, int generations, bool from_odd,
                   Leaf& middle) {
  static constexpr Square empty{};
  std::array<Square, 2> squares{};
  for (int at = 0; at < 4; ++at) {
#pragma GCC unroll 8
    for (int y = 0; y < half; ++y) {
      std::memcpy(&squares[0].cells[(at / 2 * half + y) * side + at % 2 * half],
                  leaves[at]->byte_row(y), half);
    }
  }
  const bool alternates = rule.fates[0] != rule.fates[1];
  for (int done = 0; done < generations; ++done) {
    const Square& now = squares[done % 2];
    Square& other = squares[1 - done % 2];
    // Each generation makes only what the next ones need.
    const SquareBits wanted =
        spread(differences(now, alternates ? empty : other), half / 2 - (generations - 1 - done));
    other = now;
    rule.fates[(done + (from_odd ? 1 : 0)) % 2]->step_square(now.cells.data(), wanted,
                                                             other.cells.data());
  }
  middle = {};
#pragma GCC unroll 8
  for (int y = 0; y < half; ++y) {
    std::memcpy(middle.byte_row(y),
                &squares[generations % 2].cells[(half / 2 + y) * side + half / 2], half);
  }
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
