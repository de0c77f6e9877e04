// The form in which the dense kernel holds its cells. Included once for each instruction set.
//
// In a plain row a cell's left and right neighbours are other bits of its own word, and shifting
// them all into place costs half as much as the rule. So for the length of a burst a line of 64n
// cells is dealt out to n words, like cards:
//
//   cell x is bit x / n of word x % n.
//
// The n cells that have the same bit are called a slot. The words are dealt out in turn to as many
// vectors as they fill, which are called planes:
//
//   word w is lane w / planes of plane w % planes.
//
// A plane's left and right neighbours are now simply the planes before and after it. Only the first
// and last planes look across to the next lane, and only the first and last words to the next bit.
#if defined(PETRI_PACKED_INTERLEAVING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_INTERLEAVING_INL_H
#undef PETRI_PACKED_INTERLEAVING_INL_H
#else
#define PETRI_PACKED_INTERLEAVING_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "engines/kernels/circuits-inl.h"
#include "engines/packed/slice.h"

#if PETRI_TERNARY_LOGIC
#include "engines/packed/interleaving_gfni.h"
#endif

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

inline constexpr int slot_cells = slot_cells_for(8 * vector_bytes);
inline constexpr int line_bytes = 8 * slot_cells;
inline constexpr int planes = line_bytes / vector_bytes;
// Plain lines pass through a buffer that has room for a vector to run over the end of each.
inline constexpr int plain_line_bytes = line_bytes + 64;

// Where the word that holds cell x is, within a line.
constexpr std::int64_t word_offset_bytes(std::int64_t x) {
  return x % planes * vector_bytes + x % slot_cells / planes * 8;
}

// The plane to the left of the first. `from_left` gives each slot the bit of the one on its left.
template <typename Shift>
HWY_INLINE Bits plane_before(const std::uint8_t* line, Shift from_left) {
  const std::uint8_t* const last = line + line_bytes - vector_bytes;
#if HWY_TARGET == HWY_SCALAR
  return from_left(load_bits(last));
#elif HWY_TARGET == HWY_AVX2
  // Here a shuffle across the whole vector is slower than two loads.
  const Bits wrapped = from_left(hn::Set(Words(), load_word(line + line_bytes - 8)));
  return Bits{_mm256_blend_epi32(load_bits(last - 8).raw, wrapped.raw, 0x03)};
#elif PETRI_TERNARY_LOGIC
  return Bits{_mm512_alignr_epi64(load_bits(last).raw, from_left(load_bits(last)).raw, 7)};
#else
  return hn::CombineShiftRightBytes<8>(Words(), load_bits(last), from_left(load_bits(last)));
#endif
}

// The plane to the right of the last.
template <typename Shift>
HWY_INLINE Bits plane_after(const std::uint8_t* line, Shift from_right) {
#if HWY_TARGET == HWY_SCALAR
  return from_right(load_bits(line));
#elif HWY_TARGET == HWY_AVX2
  const Bits wrapped = from_right(hn::Set(Words(), load_word(line)));
  return Bits{_mm256_blend_epi32(load_bits(line + 8).raw, wrapped.raw, 0xC0)};
#elif PETRI_TERNARY_LOGIC
  return Bits{_mm512_alignr_epi64(from_right(load_bits(line)).raw, load_bits(line).raw, 1)};
#else
  return hn::CombineShiftRightBytes<8>(Words(), from_right(load_bits(line)), load_bits(line));
#endif
}

// Turns a line from plain to interleaved, or back. Write a cell's place in binary: interleaving
// rotates those digits. Each step here trades a digit of the vector's index, the one that is worth
// `Apart`, for a digit of the place within the vector.
class LineShuffler {
 public:
  HWY_INLINE explicit LineShuffler(const std::uint8_t* line) {
#pragma GCC unroll 16
    for (int at = 0; at < planes; ++at) v_[at] = load_bits(line + at * vector_bytes);
  }

  HWY_INLINE void store(std::uint8_t* line) const {
#pragma GCC unroll 16
    for (int at = 0; at < planes; ++at) store_bits(line + at * vector_bytes, v_[at]);
  }

#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE void interleave() {
    trade_bits<8, 32>(), trade_bits<4, 16>(), trade_bits<2, 8>();
    trade_bits<1, 4>(), trade_bits<8, 2>(), trade_bits<4, 1>();
    rotate_indices<4>();
  }

  HWY_INLINE void make_plain() {
    rotate_indices<4>();
    trade_bits<4, 1>(), trade_bits<8, 2>(), trade_bits<1, 4>();
    trade_bits<2, 8>(), trade_bits<4, 16>(), trade_bits<8, 32>();
  }
#elif PETRI_TERNARY_LOGIC
  // The vector's index has only one digit, so the others wait in the index of the 16-byte block.
  HWY_INLINE void interleave() {
    zip<1, std::uint8_t>(), trade_bits<1, 4>(), trade_halves();
    zip<1, std::uint8_t>(), trade_bits<1, 2>(), trade_quarters();
    zip<1, std::uint8_t>(), trade_bits<1, 1>(), order_lanes({0, 2, 4, 6, 1, 3, 5, 7});
  }

  HWY_INLINE void make_plain() {
    order_lanes({0, 4, 1, 5, 2, 6, 3, 7}), reverse_byte_indices();
    trade_bits<1, 1>(), zip<1, std::uint16_t>(), trade_quarters();
    trade_bits<1, 2>(), zip<1, std::uint32_t>(), trade_halves();
    trade_bits<1, 4>(), zip<1, std::uint64_t>();
  }
#else
  HWY_INLINE void interleave() {
    zip<4, std::uint8_t>(), zip<2, std::uint8_t>(), zip<1, std::uint8_t>();
    if constexpr (vector_bytes == 32) trade_halves(), rotate_indices<4>();
    trade_bits<4, 4>(), trade_bits<2, 2>(), trade_bits<1, 1>();
  }

  HWY_INLINE void make_plain() {
    trade_bits<1, 1>(), trade_bits<2, 2>(), trade_bits<4, 4>();
    if constexpr (vector_bytes == 32) rotate_indices<2>(), trade_halves();
    zip<4, std::uint8_t>(), zip<2, std::uint8_t>(), zip<1, std::uint8_t>(), zip<4, std::uint8_t>();
    rotate_indices<2>();
  }
#endif

 private:
  template <int Apart, typename Visit>
  HWY_INLINE void for_each_pair(Visit visit) {
#pragma GCC unroll 16
    for (int at = 0; at < planes; ++at) {
      if ((at & Apart) == 0) visit(v_[at], v_[at + Apart]);
    }
  }

  // For the digit of the bit's index that is worth `Distance`.
  template <int Apart, int Distance>
  HWY_INLINE void trade_bits() {
    const Bits mask = hn::Set(Words(), UINT64_MAX / ((std::uint64_t{1} << Distance) + 1));
    for_each_pair<Apart>([&](Bits& low, Bits& high) HWY_ATTR {
#if PETRI_TERNARY_LOGIC
      const Bits old_low = low;
      low = ternary<0xD8>(hn::ShiftLeft<Distance>(high), low, mask);
      high = ternary<0xE4>(hn::ShiftRight<Distance>(old_low), high, mask);
#else
      const Bits moved = (hn::ShiftRight<Distance>(low) ^ high) & mask;
      high = high ^ moved;
      low = low ^ (Distance == 1 ? moved + moved : hn::ShiftLeft<Distance>(moved));
#endif
    });
  }

  // Only renames the vectors: the lowest digit of their index becomes worth `Factor`.
  template <int Factor>
  HWY_INLINE void rotate_indices() {
    Bits old[planes];
#pragma GCC unroll 16
    for (int at = 0; at < planes; ++at) old[at] = v_[at];
#pragma GCC unroll 16
    for (int at = 0; at < planes; ++at) v_[at * Factor % planes + at * Factor / planes] = old[at];
  }

#if HWY_TARGET != HWY_SCALAR
  // Takes out the highest digit of the byte's index within its block, and puts the new one in where
  // it is worth a Lane.
  template <int Apart, typename Lane>
  HWY_INLINE void zip() {
    const hn::Repartition<Lane, Words> lanes;
    for_each_pair<Apart>([&](Bits& low, Bits& high) HWY_ATTR {
      const auto a = hn::BitCast(lanes, low);
      const auto b = hn::BitCast(lanes, high);
      low = hn::BitCast(Words(), hn::InterleaveLower(lanes, a, b));
      high = hn::BitCast(Words(), hn::InterleaveUpper(lanes, a, b));
    });
  }

  HWY_INLINE void trade_halves() {
    for_each_pair<1>([](Bits& low, Bits& high) HWY_ATTR {
      const Bits lower = hn::ConcatLowerLower(Words(), high, low);
      high = hn::ConcatUpperUpper(Words(), high, low);
      low = lower;
    });
  }
#endif

#if PETRI_TERNARY_LOGIC
  // So that zips take digits out in the opposite order to that in which they went in.
  HWY_INLINE void reverse_byte_indices() {
    alignas(16) static constexpr std::array<std::uint8_t, 16> from{0, 8, 4, 12, 2, 10, 6, 14,
                                                                   1, 9, 5, 13, 3, 11, 7, 15};
    const hn::Repartition<std::uint8_t, Words> bytes;
    const Bits indices = hn::BitCast(Words(), hn::LoadDup128(bytes, from.data()));
#pragma GCC unroll 2
    for (Bits& bits : v_) bits = hn::TableLookupBytes(bits, indices);
  }

  HWY_INLINE void trade_quarters() {
    const Bits even = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(v_[1]), v_[0]);
    v_[1] = hn::OddEvenBlocks(v_[1], hn::SwapAdjacentBlocks(v_[0]));
    v_[0] = even;
  }

  HWY_INLINE void order_lanes(const std::array<std::int64_t, 8>& from) {
    const auto indices = hn::SetTableIndices(Words(), from.data());
    v_[0] = hn::TableLookupLanes(v_[0], indices);
    v_[1] = hn::TableLookupLanes(v_[1], indices);
  }
#endif

  Bits v_[planes];
};

inline HWY_NOINLINE HWY_FLATTEN void interleave_lines(const std::uint8_t* plain,
                                                      std::uint8_t* lines, int count) {
#if PETRI_TERNARY_LOGIC
  if (gfni::is_supported()) {
    return gfni::shuffle(gfni::interleaving, plain, plain_line_bytes, lines, line_bytes, count);
  }
#endif
  for (; count > 0; --count, plain += plain_line_bytes, lines += line_bytes) {
    LineShuffler line(plain);
    line.interleave();
    line.store(lines);
  }
}

inline HWY_NOINLINE HWY_FLATTEN void make_lines_plain(const std::uint8_t* lines,
                                                      std::uint8_t* plain, int count) {
#if PETRI_TERNARY_LOGIC
  if (gfni::is_supported()) {
    return gfni::shuffle(gfni::making_plain, lines, line_bytes, plain, plain_line_bytes, count);
  }
#endif
  for (; count > 0; --count, plain += plain_line_bytes, lines += line_bytes) {
    LineShuffler line(lines);
    line.make_plain();
    line.store(plain);
  }
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
