#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "engines/soup_plane/soup_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/soup_plane/soup_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

using namespace kernels::HWY_NAMESPACE;

constexpr int halo = SoupTile::halo;
constexpr int side = SoupTile::side;
constexpr int window_side = SoupTile::window_side;

// Both kernels take their results in runs of 32 bytes: eight rows of bits, or one of states.
constexpr int run_bytes = 32;
constexpr hn::CappedTag<std::uint8_t, run_bytes> run_tag;
constexpr int run_lanes = hn::MaxLanes(run_tag);
using RunPart = hn::Vec<decltype(run_tag)>;

// A bit for each lane.
HWY_INLINE std::uint32_t lanes_that_differ(RunPart a, RunPart b) {
  std::uint8_t bytes[8]{};
  hn::StoreMaskBits(run_tag, hn::Ne(a, b), bytes);
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes, sizeof bits);
  return bits;
}

// From what changed in a tile's first rows, in all of them and in its last. The bits of `Left` and
// `Right` stand for the columns that lie in a neighbour's halo.
template <std::uint32_t Left, std::uint32_t Right>
HWY_INLINE std::uint16_t tiles_affected(std::uint32_t top, std::uint32_t all,
                                        std::uint32_t bottom) {
  // A comparison would be compiled into a branch, which the CPU cannot foresee.
  const auto any = [](std::uint64_t bits) { return -bits >> 63; };
  const auto across = [&](std::uint32_t changed) {
    return any(changed & Left) + 2 * any(changed) + 4 * any(changed & Right);
  };
  return across(top) + 8 * (across(all) + 8 * across(bottom));
}

// A bit a cell. The windows are stacked into one tall column, so that the tiles' own rows start on
// whole vectors.

struct ColumnGeneration {
  // `from` and `to` are at the first tile's own rows.
  template <typename Circuit>
  static HWY_NOINLINE void run(const Circuit& next, const std::uint32_t* from, std::uint32_t* to,
                               std::ptrdiff_t rows, bool needs_halos) {
    constexpr int vector_rows = 2 * vector_words;
    const auto step = [&](std::ptrdiff_t first, std::ptrdiff_t end) HWY_ATTR
        __attribute__((always_inline)) {
#pragma GCC unroll 4
      for (std::ptrdiff_t row = first; row < end; row += vector_rows) {
        const auto at = [&](int offset) HWY_ATTR {
          return load_bits(reinterpret_cast<const std::uint8_t*>(from + row + offset));
        };
        const Bits centre = at(0);
        const Sum own = sum_of(at(-1), at(1), centre);
        const Sum left{hn::ShiftLeft<1>(own.ones), hn::ShiftLeft<1>(own.twos)};
        const Sum right{hn::ShiftRight<1>(own.ones), hn::ShiftRight<1>(own.twos)};
        store_bits(reinterpret_cast<std::uint8_t*>(to + row),
                   next({centre, pair_sum(left, own), right, true}));
      }
    };
    if (needs_halos) return step(-std::max(halo, vector_rows), rows);
    for (std::ptrdiff_t row = 0; row < rows; row += window_side) step(row, row + side);
  }
};

// `Rows` rows from `first` down, of the three tiles that begin at around[left].
template <int Rows>
HWY_INLINE void join_bits(const SoupTile* tiles, const SoupTile& tile, int left, int first,
                          std::uint32_t* window) {
  const hn::CappedTag<std::uint32_t, Rows == halo ? 4 : 8> tag;
  const std::uint32_t* const west = &tiles[tile.around[left]].rows[first];
  const std::uint32_t* const middle = &tiles[tile.around[left + 1]].rows[first];
  const std::uint32_t* const east = &tiles[tile.around[left + 2]].rows[first];
#pragma GCC unroll 6
  for (std::size_t row = 0; row < Rows; row += hn::MaxLanes(tag)) {
    hn::StoreU(hn::ShiftRight<side>(hn::LoadU(tag, west + row)) | hn::LoadU(tag, middle + row) |
                   hn::ShiftLeft<side>(hn::LoadU(tag, east + row)),
               tag, window + row);
  }
}

// The columns at the left of a tile are in the first byte of each row, and those at the right in
// the last.
HWY_INLINE std::uint16_t take_bits(const std::uint32_t* own_rows, SoupTile& tile) {
  constexpr std::uint32_t own = bit_run(halo, side);
  static constexpr std::uint32_t own_columns[] = {own, own, own, own, own, own, own, own};
  const auto* const mask = reinterpret_cast<const std::uint8_t*>(own_columns);
  const auto* const from = reinterpret_cast<const std::uint8_t*>(own_rows);
  auto* const to = reinterpret_cast<std::uint8_t*>(tile.rows.data());
  std::uint32_t changed[3]{};
#pragma GCC unroll 6
  for (int at = 0; at < 3 * run_bytes; at += run_lanes) {
    const RunPart after = hn::Load(run_tag, from + at) & hn::LoadU(run_tag, mask + at % run_bytes);
    changed[at / run_bytes] |= lanes_that_differ(after, hn::Load(run_tag, to + at))
                               << at % run_bytes;
    hn::Store(after, run_tag, to + at);
  }
  return tiles_affected<0x1111'1111, 0x8888'8888>(
      changed[0] & 0xFFFF, changed[0] | changed[1] | changed[2], changed[2] >> 16);
}

void step_bit_windows(const LifeLike& rule, const SoupStep& step) {
  // Two columns, each with a window's room above and below.
  const std::ptrdiff_t rows = std::ssize(step.chosen) * window_side;
  std::uint8_t* const room =
      aligned_room(step.scratch, (2 * rows + 3 * window_side) * sizeof(std::uint32_t));
  std::uint32_t* from = reinterpret_cast<std::uint32_t*>(room) + window_side;
  std::uint32_t* to = from + rows + window_side;
  SoupTile* const tiles = step.tiles.data();
  std::uint32_t* own_rows = from;
  for (const std::uint32_t index : step.chosen) {
    join_bits<halo>(tiles, tiles[index], 0, side - halo, own_rows - halo);
    join_bits<side>(tiles, tiles[index], 3, 0, own_rows);
    join_bits<halo>(tiles, tiles[index], 6, 0, own_rows + side);
    own_rows += window_side;
  }
  for (int generation = 0; generation < halo; ++generation, std::swap(from, to)) {
    run_with_circuit<ColumnGeneration>(rule.transitions(generation % 2 != 0), from, to, rows,
                                       generation + 1 < halo);
  }
  std::uint16_t* affected = step.affected;
  for (const std::uint32_t index : step.chosen) {
    *affected++ = take_bits(from, tiles[index]);
    from += window_side;
  }
}

// A byte a cell. The windows lie side by side in strips, which fit the first-level cache.

constexpr std::size_t strip_windows = 8;
constexpr std::int64_t strip_width = strip_windows * window_side;
// With a row to spare, since step_byte_rows reads beyond the first and last.
constexpr std::size_t strip_bytes = (window_side + 1) * strip_width;

template <int Rows>
HWY_INLINE void join_bytes(const SoupTileStates* states, const SoupTile& tile, int left, int first,
                           std::uint8_t* window) {
  const auto* const west = &states[tile.around[left]].rows[first];
  const auto* const middle = &states[tile.around[left + 1]].rows[first];
  const auto* const east = &states[tile.around[left + 2]].rows[first];
#pragma GCC unroll 4
  for (int row = 0; row < Rows; ++row, window += strip_width) {
    for (std::size_t x = 0; x < window_side; x += run_lanes)
      hn::Store(hn::Load(run_tag, &middle[row][x]), run_tag, window + x);
    std::memcpy(window, &west[row][side], halo);
    std::memcpy(window + halo + side, &east[row][halo], halo);
  }
}

HWY_INLINE std::uint16_t take_bytes(const std::uint8_t* window, SoupTile& tile,
                                    SoupTileStates& states) {
  const RunPart zero = hn::Zero(run_tag);
  std::uint32_t changed_columns[3]{};
  for (int x = 0; x < window_side; x += run_lanes) {
    const auto own = hn::AndNot(hn::FirstN(run_tag, std::clamp(halo - x, 0, run_lanes)),
                                hn::FirstN(run_tag, std::clamp(halo + side - x, 0, run_lanes)));
    RunPart top = zero;
    RunPart all = zero;
    RunPart bottom = zero;
#pragma GCC unroll 24
    for (int row = 0; row < side; ++row) {
      const RunPart after =
          hn::IfThenElseZero(own, hn::Load(run_tag, window + (halo + row) * strip_width + x));
      const RunPart changed = after ^ hn::Load(run_tag, &states.rows[row][x]);
      hn::Store(after, run_tag, &states.rows[row][x]);
      tile.rows[row] = (x == 0 ? 0 : tile.rows[row]) | lanes_that_differ(after, zero) << x;
      all |= changed;
      if (row < halo) top |= changed;
      if (row >= side - halo) bottom |= changed;
    }
    changed_columns[0] |= lanes_that_differ(top, zero) << x;
    changed_columns[1] |= lanes_that_differ(all, zero) << x;
    changed_columns[2] |= lanes_that_differ(bottom, zero) << x;
  }
  return tiles_affected<bit_run(halo, halo), bit_run(side, halo)>(
      changed_columns[0], changed_columns[1], changed_columns[2]);
}

void step_byte_windows(const ByteRulePair& rules, std::span<SoupTileStates> states,
                       const SoupStep& step) {
  // The first strip takes the odd generations of each of the others.
  const std::size_t windows = step.chosen.size();
  std::uint8_t* const spare =
      aligned_room(step.scratch, (windows / strip_windows + 2) * strip_bytes + strip_width) +
      strip_width;
  const auto window_of = [spare](std::size_t at) {
    return spare + (at / strip_windows + 1) * strip_bytes + at % strip_windows * window_side;
  };
  for (std::size_t first = 0; first < windows; first += strip_windows) {
    const std::size_t end = std::min(first + strip_windows, windows);
    for (std::size_t at = first; at < end; ++at) {
      const SoupTile& tile = step.tiles[step.chosen[at]];
      join_bytes<halo>(states.data(), tile, 0, side - halo, window_of(at));
      join_bytes<side>(states.data(), tile, 3, 0, window_of(at) + halo * strip_width);
      join_bytes<halo>(states.data(), tile, 6, 0, window_of(at) + (halo + side) * strip_width);
    }
    ByteRows from{window_of(first), strip_width};
    ByteRows to{spare, strip_width};
    for (int spoilt = 1; spoilt <= halo; ++spoilt, std::swap(from, to)) {
      step_byte_rows(
          rules.from(spoilt % 2 == 0), from.from({0, spoilt}), to.from({0, spoilt}),
          {static_cast<std::int64_t>(end - first) * window_side, window_side - 2 * spoilt});
    }
  }
  for (std::size_t at = 0; at < windows; ++at) {
    const std::uint32_t index = step.chosen[at];
    step.affected[at] = take_bytes(window_of(at), step.tiles[index], states[index]);
  }
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(step_bit_windows);
HWY_EXPORT(step_byte_windows);

void step_soup_bits(const LifeLike& rule, const SoupStep& step) {
  HWY_DYNAMIC_DISPATCH(step_bit_windows)(rule, step);
}

void step_soup_bytes(const ByteRulePair& rules, std::span<SoupTileStates> states,
                     const SoupStep& step) {
  HWY_DYNAMIC_DISPATCH(step_byte_windows)(rules, states, step);
}

}  // namespace petri
#endif
