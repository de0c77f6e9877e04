// Included once for each instruction set.
#if defined(PETRI_PACKED_SCATTERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_SCATTERING_INL_H
#undef PETRI_PACKED_SCATTERING_INL_H
#else
#define PETRI_PACKED_SCATTERING_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "engines/kernels/circuits-inl.h"
#include "engines/packed/tile.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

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
class RowWriter {
 public:
  RowWriter(Tile& tile, Layer& back, const CellRect& cells) : tile_(tile), back_(back), cells_(cells) {
    for (std::int64_t word = 0; word < row_bytes / 8; ++word)
      inside_[word] = bits_within(cells, 64 * word - halo);
    for (std::int64_t row = cells.y / patch_side; row * patch_side < cells.bottom(); ++row)
      back.occupied[row] &= ~patch_columns(cells.x, cells.width);
  }

  // `rows` starts at the rectangle's left edge, in the tile's row `top`. A vector on either side of
  // each row is read and ignored.
  HWY_NOINLINE void write(const std::uint8_t* rows, std::ptrdiff_t stride_bytes, std::int64_t top,
                          std::int64_t bottom, int plane = 0) const {
    while (top < bottom) {
      const std::int64_t end = std::min(bottom, (top / patch_side + 1) * patch_side);
      write_patches(rows, stride_bytes, top, end, plane);
      rows += (end - top) * stride_bytes;
      top = end;
    }
  }

 private:
  // The rows lie within one row of patches.
  HWY_INLINE void write_patches(const std::uint8_t* rows, std::ptrdiff_t stride_bytes,
                                std::int64_t top, std::int64_t end, int plane) const {
    const std::int64_t first_byte = (halo + cells_.x) / 8;
    const std::int64_t end_bit = halo + cells_.right();
    std::uint8_t* const first_row = back_.row(top, plane);
    std::uint64_t changed = 0;
    std::uint64_t occupied = 0;
    for (std::int64_t at = first_byte & -vector_bytes; 8 * at < end_bit; at += vector_bytes) {
      const Bits mask = hn::LoadU(Words(), inside_ + at / 8);
      Bits differences = hn::Zero(Words());
      Bits alive = hn::Zero(Words());
      const std::uint8_t* source = rows + (at - first_byte);
      std::uint8_t* target = first_row + at;
#pragma GCC unroll 4
      for (std::int64_t y = top; y < end; ++y, source += stride_bytes, target += row_bytes) {
        const Bits old = load_bits(target);
        const Bits difference = (old ^ load_bits(source)) & mask;
        store_bits(target, old ^ difference);
        differences = differences | difference;
        alive = alive | (old ^ difference);
      }
      changed |= patches_in(differences) << at / 2;
      if (plane == 0) occupied |= patches_in(alive & mask) << at / 2;
    }
    tile_.changed[top / patch_side] |= changed;
    back_.occupied[top / patch_side] |= occupied;
  }

  Tile& tile_;
  Layer& back_;
  CellRect cells_;
  std::uint64_t inside_[row_bytes / 8]{};
};

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
