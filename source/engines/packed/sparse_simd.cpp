// The kernel for scattered activity. A square with its halo is 64x64 cells, so a row of it is one
// word, and each vector lane takes a different square through the burst. Every generation spoils
// one more row at the top and bottom, so each is shorter than the last.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

#include "engines/packed/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/sparse_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/kernels/circuits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;
namespace {

constexpr int window_side = square_side + 2 * halo;

// A vector for each row, and one spare.
struct Windows {
  HWY_ALIGN std::uint64_t rows[window_side + 1][vector_words];

  HWY_INLINE Bits row(int y) const { return hn::Load(Words(), rows[y]); }
  HWY_INLINE void set_row(int y, Bits bits) { hn::Store(bits, Words(), rows[y]); }
};

HWY_INLINE Sum row_sum(Bits row) {
  return sum_of(hn::ShiftLeft<1>(row), hn::ShiftRight<1>(row), row);
}

struct SparseGeneration {
  // Makes the rows from `top` to as far from the bottom, in place.
  template <typename Circuit>
  static HWY_NOINLINE void run(const Circuit& next, Windows* windows, int top) {
    Bits upper_cell = windows->row(top);
    Sum a = row_sum(windows->row(top - 1));
    Sum b = row_sum(upper_cell);
    for (int y = top; y < window_side - top; y += 2) {
      const Bits lower_cell = windows->row(y + 1);
      const Sum c = row_sum(lower_cell);
      const PairSum pair = pair_sum(b, c);
      windows->set_row(y, next({upper_cell, pair, a, true}));
      upper_cell = windows->row(y + 2);
      const Sum d = row_sum(upper_cell);
      windows->set_row(y + 1, next({lower_cell, pair, d, false}));
      a = c;
      b = d;
    }
  }
};

// The square with its halo, within its tile.
CellRect window_of(const Square& square) {
  return {square.column * square_side - halo, square.row * square_side - halo, window_side,
          window_side};
}

// Returns whether it found any cell.
bool gather_window(const TileGrid& grid, const Square& square, Windows& windows, int lane) {
  const Tile& tile = *square.tile;
  const CellRect window = window_of(square);
  const CellRect own = window.intersected(tile.own_cells());
  const std::uint8_t* source = grid.front(tile).row(own.y) + square.column * square_side / 8;
  std::uint64_t alive = 0;
  if (own == window) {
#pragma GCC unroll 8
    for (int y = 0; y < window_side; ++y) {
      alive |= windows.rows[y][lane] = load_word(source + y * row_bytes);
    }
    return alive != 0;
  }
  for (int y = 0; y < window_side; ++y) windows.rows[y][lane] = 0;
  for (std::int64_t y = own.y; y < own.bottom(); ++y, source += row_bytes) {
    windows.rows[y - window.y][lane] = load_word(source);
  }
  grid.read(window.translated(tile.area.corner()),
            {reinterpret_cast<std::uint8_t*>(&windows.rows[0][lane]), vector_bytes}, &tile);
  for (int y = 0; y < window_side; ++y) alive |= windows.rows[y][lane];
  return alive != 0;
}

// A bit for each half of a row of a square, set if any cell there is.
HWY_INLINE std::uint64_t patch_pair(std::uint32_t cells) {
  return ((cells & 0xFFFF) != 0 ? 1 : 0) | (cells >> 16 != 0 ? 2 : 0);
}

void scatter_window(const TileGrid& grid, const Square& square, const Windows& windows, int lane) {
  Tile& tile = *square.tile;
  Layer& back = grid.back(tile);
  const std::int64_t columns = tile.area.width - square.column * square_side;
  const auto inside = static_cast<std::uint32_t>(bit_run(0, std::min<std::int64_t>(columns, 32)));
  const int first_patch = 2 * square.column + 1;
  for (int half = 0; half < 2; ++half) {
    const int patch_row = 2 * square.row + half;
    const auto rows = std::min<std::int64_t>(patch_side, tile.area.height - patch_row * patch_side);
    std::uint8_t* target = back.row(patch_row * patch_side) + 2 * first_patch;
    std::uint32_t differences = 0;
    std::uint32_t alive = 0;
#pragma GCC unroll 4
    for (int y = 0; y < rows; ++y, target += row_bytes) {
      const std::uint32_t cells = windows.rows[halo + half * patch_side + y][lane] >> halo & inside;
      std::uint32_t old = 0;
      std::memcpy(&old, target, sizeof old);
      std::memcpy(target, &cells, sizeof cells);
      differences |= old ^ cells;
      alive |= cells;
    }
    tile.changed[patch_row] |= patch_pair(differences) << first_patch;
    back.occupied[patch_row] &= ~bit_run(first_patch, 2);
    back.occupied[patch_row] |= patch_pair(alive) << first_patch;
  }
}

// Which cells of each window are on the board. False if they all are.
bool mark_board(const TileGrid& grid, std::span<const Square> squares, Windows& on_board) {
  const auto window_at = [&](std::size_t lane) {
    return window_of(squares[lane]).translated(squares[lane].tile->area.corner());
  };
  bool at_edge = false;
  for (std::size_t lane = 0; grid.has_dead_edges() && lane < squares.size(); ++lane) {
    at_edge = at_edge || !grid.extent().contains(window_at(lane));
  }
  for (std::size_t lane = 0; at_edge && lane < vector_words; ++lane) {
    const CellRect window = window_at(lane % squares.size());
    const CellRect part =
        window.intersected(grid.extent()).translated(CellPoint{} - window.corner());
    for (int y = 0; y < window_side; ++y) {
      on_board.rows[y][lane] = y >= part.y && y < part.bottom() ? bit_run(part.x, part.width) : 0;
    }
  }
  return at_edge;
}

// Leaves the squares right, and `margin` cells around them.
void step_windows(const Burst& burst, std::span<const Square> squares, Windows& windows,
                  int margin) {
  Windows on_board;
  const bool at_edge = mark_board(*burst.grid, squares, on_board);
  for (int done = 0; done < burst.generations; ++done) {
    const int top = halo - margin - burst.generations + done + 1;
    const bool odd = burst.from_odd_generation != (done % 2 == 1);
    run_with_circuit<SparseGeneration>(burst.rule->transitions(odd), &windows, top);
    for (int y = top; at_edge && y < window_side - top; ++y) {
      windows.set_row(y, windows.row(y) & on_board.row(y));
    }
  }
}

void mark_differences(const Square& square, const Windows& before, const Windows& after, int lane,
                      int margin) {
  Tile& tile = *square.tile;
  for (int half = 0; half < 2 && (2 * square.row + half) * patch_side < tile.area.height; ++half) {
    const int top = halo + half * patch_side;
    std::uint64_t differences = 0;
    for (int y = top - margin; y < top + patch_side + margin; ++y)
      differences |= before.rows[y][lane] ^ after.rows[y][lane];
    std::uint64_t patches = 0;
    for (int side = 0; side < 2; ++side) {
      if ((differences & bit_run(halo + side * patch_side - margin, patch_side + 2 * margin)) != 0)
        patches |= 1U << side;
    }
    tile.changed[2 * square.row + half] |=
        patches << (2 * square.column + 1) & patch_columns(0, tile.area.width);
  }
}

// Gathers squares from the front of the list, one to a lane, until the lanes are full. It passes
// over those with empty windows, which stay empty, and with `writes` stores that.
std::span<const Square> gather_next(const TileGrid& grid, std::span<const Square>& squares,
                                    Square* loaded, Windows& windows, bool writes) {
  int lanes = 0;
  for (; lanes < vector_words && !squares.empty(); squares = squares.subspan(1)) {
    if (gather_window(grid, squares.front(), windows, lanes)) {
      loaded[lanes++] = squares.front();
    } else if (writes) {
      scatter_window(grid, squares.front(), windows, lanes);
    }
  }
  return {loaded, loaded + lanes};
}

}  // namespace

void step_squares(const Burst& burst, std::span<const Square> squares) {
  Windows windows{};
  Square loaded[vector_words];
  while (!squares.empty()) {
    const std::span<const Square> group = gather_next(*burst.grid, squares, loaded, windows, true);
    if (!group.empty()) step_windows(burst, group, windows, 0);
    for (int lane = 0; lane < std::ssize(group); ++lane)
      scatter_window(*burst.grid, group[lane], windows, lane);
  }
}

void mark_restless(const Burst& burst, std::span<const Square> squares) {
  constexpr int margin = 2;
  Windows before{};
  Square loaded[vector_words];
  while (!squares.empty()) {
    const std::span<const Square> group = gather_next(*burst.grid, squares, loaded, before, false);
    if (group.empty()) return;
    Windows after = before;
    step_windows(burst, group, after, margin);
    for (int lane = 0; lane < std::ssize(group); ++lane)
      mark_differences(group[lane], before, after, lane, margin);
  }
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_squares);
HWY_EXPORT(mark_restless);

void step_squares(const Burst& burst, std::span<const Square> squares) {
  HWY_DYNAMIC_DISPATCH(step_squares)(burst, squares);
}

void mark_restless(const Burst& burst, std::span<const Square> squares) {
  HWY_DYNAMIC_DISPATCH(mark_restless)(burst, squares);
}

}  // namespace petri::packed
#endif
