// The kernel for busy rectangles.
//
// In plain rows a cell's left and right neighbours are other bits of its own word, and shifting
// them into place costs as much as the rule. So for the length of a burst the rectangle is
// interleaved: it is cut into eight bands, one above the other, and each 8x8 matrix made of a byte
// from each band is transposed. A line of the scratch area then has eight planes, in which
//
//   bit b of byte i of plane p of line y   is the cell at   x = 8i + p,  row = b * lines + y.
//
// Every neighbour is now the same bit of another plane or line. Only the first and last planes look
// across to the next byte, which is an unaligned load, and only the last lines look across to the
// next band, which is a shift of the first two.
//
// A generation makes line y from lines y to y + 2, so the picture moves up by a row each time and
// uses up the halo above it. The result is written two lines before its source, which is free by
// then, so the whole burst streams through one buffer.

#include <bit>

#include "engines/packed/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/dense_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/packed/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {
namespace {

constexpr int bands = 8;
// The padding keeps lines from falling on the same cache sets.
constexpr std::ptrdiff_t line_bytes = bands * row_bytes + 64;
static_assert((2 * max_burst + 4 + (tile_side + 2 * halo) / bands) * line_bytes <=
              dense_scratch_bytes);

// The scratch area. Before it is interleaved, plane b of line y is simply row y of band b.
struct Area {
  std::uint8_t* first_line;
  int lines;  // Even.
  int width_bytes;

  std::uint8_t* plane(int line, int index) const {
    return first_line + line * line_bytes + index * row_bytes;
  }
};

// Memory to ask for, a little at a time, while the logic units are busy.
struct Prefetch {
  const std::uint8_t* first;
  const std::uint8_t* second;
  std::ptrdiff_t at_byte;  // It starts below zero, so that the last line comes just in time.

  HWY_INLINE void some() {
    if (at_byte >= 0) {
      __builtin_prefetch(first + at_byte, 0, 2);
      __builtin_prefetch(second + at_byte, 0, 2);
    }
    at_byte += 64;
  }
};

template <int Distance>
HWY_INLINE void swap_bits(Bits& low, Bits& high, Bits mask) {
  const Bits moved = (hn::ShiftRight<Distance>(low) ^ high) & mask;
  high = high ^ moved;
  low = low ^ hn::ShiftLeft<Distance>(moved);
}

// Its own inverse.
HWY_NOINLINE void interleave(const Area area) {
  for (int line = 0; line < area.lines; ++line) {
    for (int at = 0; at < area.width_bytes; at += vector_bytes) {
      Bits v[bands];
#pragma GCC unroll 8
      for (int i = 0; i < bands; ++i) v[i] = load_bits(area.plane(line, i) + at);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) swap_bits<4>(v[i], v[i + 4], every_byte(0x0F));
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i)
        swap_bits<2>(v[i + (i & 2)], v[i + (i & 2) + 2], every_byte(0x33));
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) swap_bits<1>(v[2 * i], v[2 * i + 1], every_byte(0x55));
#pragma GCC unroll 8
      for (int i = 0; i < bands; ++i) store_bits(area.plane(line, i) + at, v[i]);
    }
  }
}

// One column of the two lines being made.
struct Column {
  Bits upper_cell, lower_cell;
  Sum upper, lower;
};

// Columns -1 and 8 are in the neighbouring bytes.
HWY_INLINE Column load_column(const std::uint8_t* source, int x) {
  const std::uint8_t* const top = source + (x & 7) * row_bytes + (x >> 3);
  const Bits upper = load_bits(top + line_bytes);
  const Bits lower = load_bits(top + 2 * line_bytes);
  return {upper, lower, sum_beside(load_bits(top), upper, lower),
          sum_beside(load_bits(top + 3 * line_bytes), upper, lower)};
}

struct DenseGeneration {
  template <typename Circuit>
  static HWY_NOINLINE void run(const Circuit& next, const Area area, Prefetch* prefetch) {
    Prefetch ahead = *prefetch;
    for (int line = 0; line < area.lines; line += 2) {
      for (int at = 0; at < area.width_bytes; at += vector_bytes) {
        ahead.some();
        two_lines(next, area.plane(line, 0) + at);
      }
    }
    *prefetch = ahead;
  }

  template <typename Circuit>
  static HWY_INLINE void two_lines(const Circuit& next, std::uint8_t* source) {
    Column a = load_column(source, -1);
    Column b = load_column(source, 0);
#pragma GCC unroll 4
    for (int x = 0; x < 8; x += 2) {
      std::uint8_t* const upper = source - 2 * line_bytes + x * row_bytes;
      std::uint8_t* const lower = upper + line_bytes;
      const Column c = load_column(source, x + 1);
      const PairSum above = pair_sum(b.upper, c.upper);
      store_bits(upper, next({b.upper_cell, above, a.upper, true}));
      const PairSum below = pair_sum(b.lower, c.lower);
      store_bits(lower, next({b.lower_cell, below, a.lower, true}));
      const Column d = load_column(source, x + 2);
      store_bits(upper + row_bytes, next({c.upper_cell, above, d.upper, false}));
      store_bits(lower + row_bytes, next({c.lower_cell, below, d.lower, false}));
      a = c;
      b = d;
    }
  }
};

// The two lines after the last are the first two of the next band.
void extend_bands(const Area area) {
  for (int line = 0; line < 2; ++line) {
    for (int at = 0; at < bands * row_bytes; at += vector_bytes) {
      const Bits first = load_bits(area.plane(line, 0) + at);
      store_bits(area.plane(area.lines + line, 0) + at, hn::ShiftRight<1>(first));
    }
  }
}

// Puts the bytes at each end of a line beyond the other end, where the first and last planes look.
void join_ends(const Area area) {
  for (int line = 0; line < area.lines + 2; ++line) {
    area.plane(line, bands - 1)[-1] = area.plane(line, bands - 1)[area.width_bytes - 1];
    area.plane(line, 0)[area.width_bytes] = area.plane(line, 0)[0];
  }
}

// Kills what was born just outside the board. `window` is the cells that the area holds now.
void clear_outside(const Area area, const CellRect& window, const CellRect& board) {
  for (const std::int64_t x : {board.x - 1 - window.x, board.right() - window.x}) {
    if (x < 0 || x >= area.width_bytes * 8) continue;
    for (int line = 0; line < area.lines; ++line) area.plane(line, x % 8)[x / 8] = 0;
  }
  for (const std::int64_t y : {board.y - 1 - window.y, board.bottom() - window.y}) {
    if (y < 0 || y >= area.lines * bands) continue;
    const Bits band = every_byte(1U << y / area.lines);
    for (int index = 0; index < bands; ++index) {
      std::uint8_t* const plane = area.plane(y % area.lines, index);
      for (int at = 0; at < area.width_bytes; at += vector_bytes) {
        store_bits(plane + at, hn::AndNot(band, load_bits(plane + at)));
      }
    }
  }
}

// Copies `window`, given within the tile, as plain rows.
HWY_NOINLINE void gather(const TileGrid& grid, const Tile& tile, const CellRect& window,
                         const Area area) {
  const std::uint8_t* const own = grid.front(tile).rows + (halo + window.x) / 8;
  static constexpr std::uint8_t no_cells[row_bytes] = {};
  const std::int64_t own_rows = tile.area.height;
  for (int band = 0; band < bands; ++band) {
    const std::int64_t top = window.y + band * area.lines;
    for (int line = 0; line < area.lines; ++line) {
      const std::int64_t y = top + line;
      const std::uint8_t* const row = y >= 0 && y < own_rows ? own + y * row_bytes : no_cells;
#pragma GCC unroll 4
      for (int at = 0; at < row_bytes; at += vector_bytes) {
        store_bits(area.plane(line, band) + at, load_bits(row + at));
      }
    }
    const CellRect rows = window.intersected({window.x, top, window.width, area.lines});
    grid.read(rows.translated(tile.area.corner()), {area.plane(0, band), line_bytes}, &tile);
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

// Writes the plain rows of `cells`, which start the area but for `margin` cells on their left.
HWY_NOINLINE void scatter(const Area area, const CellRect cells, int margin, Tile& tile,
                          Layer& back) {
  std::uint64_t inside[row_bytes / 8];
  for (std::int64_t word = 0; word < row_bytes / 8; ++word) {
    const CellRect bits =
        CellRect{margin - 64 * word, 0, cells.width, 1}.intersected({0, 0, 64, 1});
    inside[word] = bit_run(bits.x, bits.width);
  }
  const std::int64_t first_byte = (halo + cells.x - margin) / 8;
  int line = 0;
  int band = 0;
  for (std::int64_t top = cells.y; top < cells.bottom(); top += patch_side) {
    const std::int64_t rows = std::min<std::int64_t>(patch_side, cells.bottom() - top);
    const std::uint8_t* sources[patch_side];
    for (int y = 0; y < rows; ++y) {
      sources[y] = area.plane(line, band);
      if (++line == area.lines) {
        line = 0;
        ++band;
      }
    }
    std::uint64_t changed = 0;
    std::uint64_t occupied = 0;
    for (int at = 0; at < area.width_bytes; at += vector_bytes) {
      const Bits mask = hn::LoadU(Words(), inside + at / 8);
      Bits differences = hn::Zero(Words());
      Bits alive = hn::Zero(Words());
      std::uint8_t* target = back.row(top) + first_byte + at;
#pragma GCC unroll 4
      for (int y = 0; y < rows; ++y, target += row_bytes) {
        const Bits old = load_bits(target);
        const Bits difference = (old ^ load_bits(sources[y] + at)) & mask;
        store_bits(target, old ^ difference);
        differences = differences | difference;
        alive = alive | (old ^ difference);
      }
      changed |= patches_in(differences) << (first_byte + at) / 2;
      occupied |= patches_in(alive) << (first_byte + at) / 2;
    }
    tile.changed[top / patch_side] |= changed;
    std::uint64_t& patches = back.occupied[top / patch_side];
    patches = (patches & ~patch_columns(cells.x, cells.width)) | occupied;
  }
}

}  // namespace

void step_dense(const Burst& burst, const DenseJob& job, std::uint8_t* scratch) {
  const TileGrid& grid = *burst.grid;
  Tile& tile = *job.tile;
  const CellRect cells = tile.own_cells().intersected(
      {job.squares.x * square_side, job.squares.y * square_side, job.squares.width * square_side,
       job.squares.height * square_side});
  const int margin = job.is_ring ? 0 : halo;
  CellRect window{cells.x - margin, cells.y - burst.generations, cells.width + 2 * margin,
                  cells.height + 2 * burst.generations};
  Area area{scratch + (2 * max_burst + 1) * line_bytes,
            2 * static_cast<int>(ceil_div(window.height, 2 * bands)),
            static_cast<int>(job.squares.width * square_side + 2 * margin) / 8};

  const int steps = burst.generations * area.lines / 2 * area.width_bytes / vector_bytes;
  const std::uint8_t* const target = grid.back(tile).row(cells.y);
  Prefetch prefetch{target, job.upcoming ? grid.front(*job.upcoming).row(cells.y) : target,
                    std::min<std::int64_t>(0, cells.height * row_bytes - 64 * steps)};
  gather(grid, tile, window, area);
  interleave(area);
  window = window.translated(tile.area.corner());
  for (int done = 0; done < burst.generations; ++done) {
    extend_bands(area);
    if (job.is_ring) join_ends(area);
    const bool odd = burst.from_odd_generation != (done % 2 == 1);
    run_with_circuit<DenseGeneration>(burst.rule->transitions(odd), area, &prefetch);
    area.first_line -= 2 * line_bytes;
    ++window.y;
    if (grid.has_dead_edges()) clear_outside(area, window, grid.extent());
  }
  interleave(area);
  scatter(area, cells, margin, tile, grid.back(tile));
}

int vector_bits() {
  return 8 * vector_bytes;
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_dense);
HWY_EXPORT(vector_bits);

void step_dense(const Burst& burst, const DenseJob& job, std::uint8_t* scratch) {
  HWY_DYNAMIC_DISPATCH(step_dense)(burst, job, scratch);
}

int vector_bits() {
  return HWY_DYNAMIC_DISPATCH(vector_bits)();
}

}  // namespace petri::packed
#endif
