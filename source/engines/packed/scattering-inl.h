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

#include "engines/kernels/state_planes.h"
#include "engines/packed/tile.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// A lane for each patch of a row.
using PatchTag = hn::ScalableTag<std::uint16_t>;
using PatchVector = hn::Vec<PatchTag>;
inline constexpr int patch_lanes = hn::MaxLanes(PatchTag());

HWY_INLINE PatchVector load_patches(const std::uint8_t* bytes) {
  return hn::LoadU(PatchTag(), reinterpret_cast<const std::uint16_t*>(bytes));
}

HWY_INLINE void store_patches(std::uint8_t* bytes, PatchVector cells) {
  hn::StoreU(cells, PatchTag(), reinterpret_cast<std::uint16_t*>(bytes));
}

// A bit for each lane that is not 0.
HWY_INLINE std::uint64_t patches_in(PatchVector cells) {
  std::uint64_t patches = 0;
  hn::StoreMaskBits(PatchTag(), hn::Ne(cells, hn::Zero(PatchTag())),
                    reinterpret_cast<std::uint8_t*>(&patches));
  return patches;
}

// Calls visit(first patch) for each vector of a stored row that holds any of these.
template <typename Visit>
HWY_INLINE void for_each_vector_of(std::uint64_t patches, const Visit& visit) {
  while (patches != 0) {
    const int first = std::countr_zero(patches) & -patch_lanes;
    visit(first);
    patches &= ~bit_run(first, patch_lanes);
  }
}

// Writes `rows` rows from `top` of some of a row of patches to a tile's back layer. It
// adds to the notes of where that has changed and is occupied. `source` is laid out as the stored
// rows from there down, but `stride_bytes` apart. Only the vectors that hold those patches are
// read.
inline HWY_NOINLINE HWY_FLATTEN void write_patch_rows(Tile& tile, Layer& back, std::int64_t top,
                                                      std::int64_t rows, std::uint64_t patches,
                                                      const Planes source,
                                                      std::ptrdiff_t stride_bytes) {
  const PatchTag tag;
  const std::uint64_t whole = bit_run(1, tile.area.width / patch_side);
  const PatchVector cut = hn::Set(tag, bit_run(0, tile.area.width % patch_side));
  std::uint64_t changed = 0;
  std::uint64_t occupied = 0;
  for_each_vector_of(patches, [&](int first) HWY_ATTR {
    const auto lanes_of = [&](std::uint64_t bits) HWY_ATTR {
      bits >>= first;
      return hn::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&bits));
    };
    const PatchVector mask =
        hn::IfThenElseZero(lanes_of(patches), hn::VecFromMask(tag, lanes_of(whole)) | cut);
    PatchVector differences = hn::Zero(tag);
    PatchVector alive = hn::Zero(tag);
    for (int plane = 0; plane < source.count; ++plane) {
      const std::uint8_t* from = source.bytes + plane * source.stride_bytes + first * side_bytes;
      std::uint8_t* to = back.row(top, plane) + first * side_bytes;
#pragma GCC unroll 4
      for (std::int64_t y = 0; y < rows; ++y, from += stride_bytes, to += row_bytes) {
        const PatchVector cells = load_patches(from);
        const PatchVector old = load_patches(to);
        const PatchVector difference = (old ^ cells) & mask;
        store_patches(to, old ^ difference);
        differences = differences | difference;
        alive = alive | cells;
      }
    }
    changed |= patches_in(differences) << first;
    occupied |= patches_in(alive & mask) << first;
  });
  tile.changed[top / patch_side] |= changed;
  back.occupied[top / patch_side] |= occupied;
}

// The same for all their rows, so that `occupied` is exact.
HWY_INLINE void write_patches(Tile& tile, Layer& back, std::int64_t row, std::uint64_t patches,
                              const Planes source, std::ptrdiff_t stride_bytes) {
  const std::int64_t top = row * patch_side;
  back.occupied[row] &= ~patches;
  write_patch_rows(tile, back, top, std::min<std::int64_t>(patch_side, tile.area.height - top),
                   patches, source, stride_bytes);
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
