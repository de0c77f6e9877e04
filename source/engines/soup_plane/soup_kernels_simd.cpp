#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "engines/soup_plane/soup_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/soup_plane/soup_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int halo = SoupTile::halo;
constexpr int side = SoupTile::side;
constexpr int window_side = SoupTile::window_side;
static_assert(Column::margin_rows <= window_side);

// `Rows` rows from `first` down, of the three tiles that begin at around[left].
template <int Rows>
HWY_INLINE void join_bits(const SoupBits* plane, const SoupTile& tile, int left, int first,
                          std::uint32_t* window) {
  const hn::CappedTag<std::uint32_t, Rows == halo ? 4 : 8> tag;
  const std::uint32_t* const west = &plane[tile.around[left]].rows[first];
  const std::uint32_t* const middle = &plane[tile.around[left + 1]].rows[first];
  const std::uint32_t* const east = &plane[tile.around[left + 2]].rows[first];
#pragma GCC unroll 6
  for (std::size_t row = 0; row < Rows; row += hn::MaxLanes(tag)) {
    hn::StoreU(hn::ShiftRight<side>(hn::LoadU(tag, west + row)) | hn::LoadU(tag, middle + row) |
                   hn::ShiftLeft<side>(hn::LoadU(tag, east + row)),
               tag, window + row);
  }
}

// From a bit for each byte that changed in a tile's first rows, in all of them and in its last. The
// columns that lie in a neighbour's halo are in the first byte of each row and in the last.
HWY_INLINE std::uint16_t tiles_affected(std::uint32_t top, std::uint32_t all,
                                        std::uint32_t bottom) {
  // A comparison would be compiled into a branch, which the CPU cannot foresee.
  const auto any = [](std::uint64_t bits) { return -bits >> 63; };
  const auto across = [&](std::uint32_t changed) {
    return any(changed & 0x1111'1111) + 2 * any(changed) + 4 * any(changed & 0x8888'8888);
  };
  return across(top) + 8 * (across(all) + 8 * across(bottom));
}

// Returns the tiles affected.
HWY_INLINE std::uint16_t take_bits(const std::uint32_t* own_rows, SoupBits& tile) {
  constexpr int run_bytes = 32;  // Eight rows.
  constexpr hn::CappedTag<std::uint8_t, run_bytes> tag;
  constexpr int lanes = hn::MaxLanes(tag);
  constexpr std::uint32_t own = ((1U << side) - 1) << halo;
  static constexpr std::uint32_t own_columns[] = {own, own, own, own, own, own, own, own};
  const auto* const mask = reinterpret_cast<const std::uint8_t*>(own_columns);
  const auto* const from = reinterpret_cast<const std::uint8_t*>(own_rows);
  auto* const to = reinterpret_cast<std::uint8_t*>(tile.rows.data());
  std::uint32_t changed[3]{};
#pragma GCC unroll 6
  for (int at = 0; at < 3 * run_bytes; at += lanes) {
    const auto after = hn::LoadU(tag, from + at) & hn::LoadU(tag, mask + at % run_bytes);
    std::uint8_t bytes[8]{};
    hn::StoreMaskBits(tag, hn::Ne(after, hn::Load(tag, to + at)), bytes);
    std::uint32_t differing = 0;
    std::memcpy(&differing, bytes, sizeof differing);
    changed[at / run_bytes] |= differing << at % run_bytes;
    hn::Store(after, tag, to + at);
  }
  return tiles_affected(changed[0] & 0xFFFF, changed[0] | changed[1] | changed[2],
                        changed[2] >> 16);
}

// Two of them, with a window's room round every plane. They move only when all is cleared, so that
// what an earlier step left past their ends is still made of the rule's states.
std::pair<Column, Column> columns_for(const SoupStep& step) {
  const std::size_t planes = step.planes.size();
  const std::size_t windows = step.chosen.size();
  if (step.scratch.size() <= 2 * planes * (windows + 1))
    step.scratch.assign(2 * planes * (2 * windows + 1) + 1, {});
  const auto stride = static_cast<std::ptrdiff_t>(step.scratch.size() / (2 * planes)) * window_side;
  auto* const first = reinterpret_cast<std::uint32_t*>(step.scratch.data()) + window_side;
  return {{first, 2 * stride}, {first + stride, 2 * stride}};
}

void step_windows(const ColumnKernel& kernel, const SoupStep& step) {
  auto [from, to] = columns_for(step);
  const SoupTile* const tiles = step.tiles.data();
  for (int plane = 0; plane < kernel.planes(); ++plane) {
    const SoupBits* const bits = step.planes[plane].data();
    std::uint32_t* window = from.plane(plane);
    for (const std::uint32_t index : step.chosen) {
      join_bits<halo>(bits, tiles[index], 0, side - halo, window);
      join_bits<side>(bits, tiles[index], 3, 0, window + halo);
      join_bits<halo>(bits, tiles[index], 6, 0, window + halo + side);
      window += window_side;
    }
  }
  for (int generation = 0; generation < halo; ++generation, std::swap(from, to))
    kernel.step(from, to, step.chosen.size() * window_side, generation % 2 != 0);
  for (int plane = 0; plane < kernel.planes(); ++plane) {
    SoupBits* const bits = step.planes[plane].data();
    const std::uint32_t* window = from.plane(plane);
    std::uint16_t* affected = step.affected;
    for (const std::uint32_t index : step.chosen) {
      *affected = (plane == 0 ? 0 : *affected) | take_bits(window + halo, bits[index]);
      ++affected;
      window += window_side;
    }
  }
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(step_windows);

void step_soup_tiles(const ColumnKernel& kernel, const SoupStep& step) {
  HWY_DYNAMIC_DISPATCH(step_windows)(kernel, step);
}

}  // namespace petri
#endif
