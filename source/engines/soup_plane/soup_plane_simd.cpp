// A tile with its halo is a window of 32 rows of 32 bits. The windows are stacked into one tall
// column, which is stepped as a whole: what leaks from one row or window into the next spoils only
// halos.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "engines/soup_plane/soup_plane.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/soup_plane/soup_plane_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

using namespace kernels::HWY_NAMESPACE;
using Tile = SoupPlane::Tile;

constexpr int halo = SoupPlane::halo;
constexpr int side = SoupPlane::tile_side;
constexpr int window_rows = side + 2 * halo;
constexpr std::uint32_t own_columns = bit_run(halo, side);

struct ColumnGeneration {
  template <typename Circuit>
  static HWY_NOINLINE void run(const Circuit& next, const std::uint32_t* from, std::uint32_t* to,
                               std::size_t rows) {
    const auto at = [from](std::size_t row, int offset) {
      return load_bits(reinterpret_cast<const std::uint8_t*>(from + row + offset));
    };
    for (std::size_t row = 0; row < rows; row += 2 * vector_words) {
      const Bits centre = at(row, 0);
      const Sum own = sum_of(at(row, -1), at(row, 1), centre);
      const Sum left{hn::ShiftLeft<1>(own.ones), hn::ShiftLeft<1>(own.twos)};
      const Sum right{hn::ShiftRight<1>(own.ones), hn::ShiftRight<1>(own.twos)};
      store_bits(reinterpret_cast<std::uint8_t*>(to + row),
                 next({centre, pair_sum(left, own), right, true}));
    }
  }
};

// `Rows` rows from `first` down, of the three tiles that begin at around[left].
template <int Rows>
HWY_INLINE void join_rows(const Tile* tiles, const Tile& tile, int left, int first,
                          std::uint32_t* window) {
  const hn::CappedTag<std::uint32_t, Rows == halo ? 4 : 8> tag;
  for (std::size_t row = 0; row < Rows; row += hn::MaxLanes(tag)) {
    const auto of = [&](int column) {
      return &tiles[tile.around[left + column]].rows[first + row];
    };
    hn::StoreU(hn::ShiftRight<side>(hn::LoadU(tag, of(0))) | hn::LoadU(tag, of(1)) |
                   hn::ShiftLeft<side>(hn::LoadU(tag, of(2))),
               tag, window + row);
  }
}

// Of two rows' differences: the left, middle and right tiles that they reach.
HWY_INLINE unsigned columns_reached(std::uint64_t differences) {
  constexpr std::uint64_t both_rows = 1 | std::uint64_t{1} << 32;
  return ((differences & bit_run(halo, halo) * both_rows) != 0 ? 1 : 0) |
         (differences != 0 ? 2 : 0) |
         ((differences & bit_run(side, halo) * both_rows) != 0 ? 4 : 0);
}

HWY_INLINE std::uint16_t take_window(const std::uint32_t* window, Tile& tile) {
  std::uint64_t differences[side / 2];
  std::uint64_t all = 0;
#pragma GCC unroll 12
  for (int pair = 0; pair < side / 2; ++pair) {
    std::uint64_t before = 0;
    std::uint64_t after = 0;
    std::memcpy(&before, &tile.rows[2 * pair], sizeof before);
    std::memcpy(&after, window + halo + 2 * pair, sizeof after);
    after &= own_columns | std::uint64_t{own_columns} << 32;
    std::memcpy(&tile.rows[2 * pair], &after, sizeof after);
    all |= differences[pair] = before ^ after;
  }
  return columns_reached(differences[0] | differences[1]) | columns_reached(all) << 3 |
         columns_reached(differences[side / 2 - 2] | differences[side / 2 - 1]) << 6;
}

}  // namespace

void step_tiles_of_soup(const LifeLike& rule, std::span<Tile> tiles,
                        std::span<const std::uint32_t> chosen, std::span<std::uint16_t> changes,
                        std::vector<std::uint32_t>& scratch) {
  // Two columns, each with room round it, that start on cache lines.
  const std::size_t rows = chosen.size() * window_rows;
  scratch.resize(std::max(scratch.size(), 2 * rows + 4 * window_rows));
  std::uint32_t* from =
      scratch.data() + window_rows - reinterpret_cast<std::uintptr_t>(scratch.data()) % 64 / 4;
  std::uint32_t* to = from + rows + window_rows;
  for (std::size_t at = 0; at < chosen.size(); ++at) {
    const Tile& tile = tiles[chosen[at]];
    std::uint32_t* const window = from + at * window_rows;
    join_rows<halo>(tiles.data(), tile, 0, side - halo, window);
    join_rows<side>(tiles.data(), tile, 3, 0, window + halo);
    join_rows<halo>(tiles.data(), tile, 6, 0, window + halo + side);
  }
  for (int generation = 0; generation < halo; ++generation, std::swap(from, to))
    run_with_circuit<ColumnGeneration>(rule.transitions(generation % 2 != 0), from, to, rows);
  for (std::size_t at = 0; at < chosen.size(); ++at)
    changes[at] = take_window(from + at * window_rows, tiles[chosen[at]]);
}

}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(step_tiles_of_soup);

void step_soup_tiles(const LifeLike& rule, std::span<SoupPlane::Tile> tiles,
                     std::span<const std::uint32_t> chosen, std::span<std::uint16_t> changes,
                     std::vector<std::uint32_t>& scratch) {
  HWY_DYNAMIC_DISPATCH(step_tiles_of_soup)(rule, tiles, chosen, changes, scratch);
}

}  // namespace petri
#endif
