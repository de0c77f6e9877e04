// Moves cells into and out of the dense kernel's form. Included once for each instruction set.
//
// In plain rows a cell's left and right neighbours are other bits of its own word, and shifting
// them into place costs as much as the rule. So for the length of a burst a rectangle is
// interleaved: it is cut into eight bands, one above the other, and each 8x8 matrix made of a byte
// from each band is transposed. A line of the scratch area then has eight planes, in which
//
//   bit b of byte i of plane p of line y   is the cell at   x = 8i + p,  row = b * lines + y.
//
// Every neighbour is now the same bit of another plane or line. Only the first and last planes look
// across to the next byte, which is an unaligned load, and only the last lines look across to the
// next band, which is a shift of the first two.
#if defined(PETRI_PACKED_INTERLEAVING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_INTERLEAVING_INL_H
#undef PETRI_PACKED_INTERLEAVING_INL_H
#else
#define PETRI_PACKED_INTERLEAVING_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>

#include "engines/kernels/circuits-inl.h"
#include "engines/packed/window_rows.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

inline constexpr int bands = 8;
// The padding keeps lines from falling on the same cache sets.
inline constexpr std::ptrdiff_t line_bytes = bands * row_bytes + 64;

// One generation of a rectangle, in the scratch memory.
struct Area {
  std::uint8_t* first_line;
  int lines;  // Even.
  int width_bytes;

  std::uint8_t* plane(int line, int index) const {
    return first_line + line * line_bytes + index * row_bytes;
  }
};

struct LineRange {
  int begin;
  int end;

  bool empty() const { return begin >= end; }
  bool contains(int line) const { return line >= begin && line < end; }
};

// Ends each turn of a loop along a line. With AVX-512 the planes are only two turns apart, so GCC
// would keep every loaded vector for a turn that never comes, and run out of registers.
HWY_INLINE void forget_loads() {
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <int Distance>
HWY_INLINE void swap_bits(Bits& low, Bits& high, Bits mask) {
#if PETRI_TERNARY_LOGIC
  const Bits old_low = low;
  low = ternary<0xD8>(hn::ShiftLeft<Distance>(high), low, mask);
  high = ternary<0xE4>(hn::ShiftRight<Distance>(old_low), high, mask);
#else
  const Bits moved = (hn::ShiftRight<Distance>(low) ^ high) & mask;
  high = high ^ moved;
  low = low ^ hn::ShiftLeft<Distance>(moved);
#endif
}

// Turns a vector from each band into one for each plane, or the other way, and stores them.
HWY_INLINE void store_transposed(Bits* v, std::uint8_t* target) {
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) swap_bits<4>(v[i], v[i + 4], every_byte(0x0F));
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) swap_bits<2>(v[i + (i & 2)], v[i + (i & 2) + 2], every_byte(0x33));
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) swap_bits<1>(v[2 * i], v[2 * i + 1], every_byte(0x55));
#pragma GCC unroll 8
  for (int i = 0; i < bands; ++i) store_bits(target + i * row_bytes, v[i]);
}

// A vector loaded from `n` bytes before the middle has only the patch at its byte `n` set.
inline constexpr auto one_patch = [] {
  std::array<std::uint8_t, 2 * row_bytes> bytes{};
  bytes[row_bytes] = bytes[row_bytes + 1] = 0xFF;
  return bytes;
}();

inline HWY_NOINLINE void gather(const WindowRows& source, const Area area, const LineRange range) {
  const auto fringes = source.fringes();
  const std::ptrdiff_t lines = area.lines;
  for (int line = range.begin; line < range.end; ++line) {
    const std::uint8_t* rows[bands];
#pragma GCC unroll 8
    for (int band = 0; band < bands; ++band) rows[band] = source.row(band * lines + line);
    for (int at = 0; at < area.width_bytes; at += vector_bytes) {
      Bits v[bands];
#pragma GCC unroll 8
      for (int band = 0; band < bands; ++band) v[band] = load_bits(rows[band] + at);
      for (const WindowRows::Fringe& fringe : fringes) {
        const unsigned offset = 2 * fringe.patch() - at;
        if (offset >= vector_bytes) continue;
        const Bits mask = load_bits(&one_patch[row_bytes - offset]);
#pragma GCC unroll 8
        for (int band = 0; band < bands; ++band) {
          v[band] = v[band] | (hn::Set(Words(), fringe.word(band * lines + line)) & mask);
        }
      }
      store_transposed(v, area.plane(line, 0) + at);
    }
  }
}

// A bit for each 16 bits of the vector, set if any of those is.
HWY_INLINE std::uint64_t patches_in(Bits bits) {
  const hn::ScalableTag<std::uint16_t> halves;
  HWY_ALIGN std::uint16_t lanes[vector_bytes / 2];
  store_bits(reinterpret_cast<std::uint8_t*>(lanes), bits);
  std::uint64_t patches = 0;
  for (std::size_t at = 0; at < vector_bytes / 2; at += hn::Lanes(halves)) {
    std::uint8_t mask[8];
    const std::size_t bytes =
        hn::StoreMaskBits(halves, hn::Load(halves, lanes + at) != hn::Zero(halves), mask);
    std::uint32_t word = 0;
    std::memcpy(&word, mask, bytes);
    patches |= std::uint64_t{word} << at;
  }
  return patches;
}

// Writes a rectangle of a tile's back layer, and notes where it has changed and is occupied.
class Scatterer {
 public:
  // The areas will start with `cells`, but for `margin` cells on their left.
  Scatterer(Tile& tile, Layer& back, const CellRect& cells, int margin)
      : tile_(tile), back_(back), cells_(cells), first_byte_((halo + cells.x - margin) / 8) {
    for (std::int64_t word = 0; word < row_bytes / 8; ++word) {
      inside_[word] = bits_within(cells, cells.x - margin + 64 * word);
    }
    for (std::int64_t row = cells.y / patch_side; row * patch_side < cells.bottom(); ++row) {
      back.occupied[row] &= ~patch_columns(cells.x, cells.width);
    }
  }

  // Leaves plain rows in those lines of the area.
  HWY_NOINLINE void write(const Area area, const LineRange range) const {
    for (int line = range.begin; line < range.end; ++line) {
      for (int at = 0; at < area.width_bytes; at += vector_bytes) {
        Bits v[bands];
#pragma GCC unroll 8
        for (int i = 0; i < bands; ++i) v[i] = load_bits(area.plane(line, i) + at);
        store_transposed(v, area.plane(line, 0) + at);
        forget_loads();
      }
    }
    for (int band = 0; band < bands; ++band) {
      const std::int64_t first = cells_.y + band * area.lines;
      const std::int64_t bottom = std::min(first + range.end, cells_.bottom());
      for (std::int64_t top = first + range.begin; top < bottom;) {
        const std::int64_t end = std::min(bottom, (top / patch_side + 1) * patch_side);
        write_rows(area.plane(static_cast<int>(top - first), band), area.width_bytes, top, end);
        top = end;
      }
    }
  }

 private:
  // The rows lie within one row of patches.
  HWY_INLINE void write_rows(const std::uint8_t* plane, int width_bytes, std::int64_t top,
                             std::int64_t end) const {
    std::uint8_t* const first_row = back_.row(top) + first_byte_;
    std::uint64_t changed = 0;
    std::uint64_t occupied = 0;
    for (int at = 0; at < width_bytes; at += vector_bytes) {
      const Bits mask = hn::LoadU(Words(), inside_ + at / 8);
      Bits differences = hn::Zero(Words());
      Bits alive = hn::Zero(Words());
      const std::uint8_t* source = plane + at;
      std::uint8_t* target = first_row + at;
#pragma GCC unroll 4
      for (std::int64_t y = top; y < end; ++y, source += line_bytes, target += row_bytes) {
        const Bits old = load_bits(target);
        const Bits difference = (old ^ load_bits(source)) & mask;
        store_bits(target, old ^ difference);
        differences = differences | difference;
        alive = alive | (old ^ difference);
      }
      changed |= patches_in(differences) << at / 2;
      occupied |= patches_in(alive & mask) << at / 2;
    }
    tile_.changed[top / patch_side] |= changed << first_byte_ / 2;
    back_.occupied[top / patch_side] |= occupied << first_byte_ / 2;
    if (cells_.width == tile_.area.width && cells_.height == tile_side) {
      back_.copy_sides({0, top, cells_.width, end - top});
    }
  }

  Tile& tile_;
  Layer& back_;
  CellRect cells_;
  std::int64_t first_byte_;
  std::uint64_t inside_[row_bytes / 8]{};
};

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
