// Busy rectangles under the Life-like rules that the dense kernel lacks. A band of rows is copied
// with its halo, goes to and fro between two buffers, and is compared with the back layer.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engines/packed/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/packed/plain_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/packed/scattering-inl.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {
namespace {

// Both buffers of a few planes then fit the second-level cache.
constexpr std::int64_t band_rows = 8 * square_side;
constexpr std::ptrdiff_t band_margin_words = most_row_words + Column::margin_rows;
constexpr std::ptrdiff_t band_plane_words =
    (band_rows + 2 * halo) * most_row_words + 2 * band_margin_words;

class PlainBand {
 public:
  PlainBand(const Burst& burst, Tile& tile, const CellRect& cells, std::uint8_t* scratch)
      : burst_(burst),
        grid_(*burst.grid),
        tile_(tile),
        cells_(cells),
        row_words_(static_cast<int>(ceil_div(cells.width, 32)) + 1),
        window_{cells.x - halo, cells.y - burst.generations, std::int64_t{32} * row_words_,
                cells.height + 2 * burst.generations},
        now_{reinterpret_cast<std::uint32_t*>(scratch) + band_margin_words, band_plane_words},
        next_{now_.plane(grid_.planes()), band_plane_words} {}

  void run() {
    for (int plane = 0; plane < grid_.planes(); ++plane) gather(plane);
    const CellRect placed = window_.translated(tile_.area.corner());
    const CellRect board =
        grid_.within_dead_edges(placed).translated(CellPoint{} - placed.corner());
    for (int top = 1; top <= burst_.generations; ++top) {
      const bool from_odd = burst_.from_odd_generation == (top % 2 != 0);
      step_life_like_words((*burst_.kernel->steps())[from_odd ? 1 : 0],
                           {row(now_, top), band_plane_words}, {row(next_, top), band_plane_words},
                           (window_.height - 2 * top) * row_words_, row_words_);
      std::swap(now_, next_);
      for (int plane = 0; plane < grid_.planes(); ++plane) clear_outside(board, plane);
    }
    for (std::int64_t y = cells_.y; y < cells_.bottom(); y += patch_side) {
      auto* const first = reinterpret_cast<std::uint8_t*>(row(now_, y - window_.y)) - cells_.x / 8;
      write_patches(tile_, grid_.back(tile_), y / patch_side, patch_columns(cells_.x, cells_.width),
                    {first, 4 * band_plane_words, grid_.planes()}, std::ptrdiff_t{4} * row_words_);
    }
  }

 private:
  std::uint32_t* row(Column buffer, std::int64_t y, int plane = 0) const {
    return buffer.plane(plane) + y * row_words_;
  }

  void gather(int plane) const {
    const std::size_t bytes = row_words_ * sizeof(std::uint32_t);
    for (std::int64_t y = window_.y; y < window_.bottom(); ++y) {
      std::uint32_t* const target = row(now_, y - window_.y, plane);
      if (y >= 0 && y < tile_.area.height) {
        std::memcpy(target, grid_.front(tile_).row(y, plane) + cells_.x / 8, bytes);
      } else {
        std::memset(target, 0, bytes);
      }
    }
    grid_.read(window_.translated(tile_.area.corner()),
               {reinterpret_cast<std::uint8_t*>(now_.plane(plane)), bytes}, plane, &tile_);
  }

  // Kills what was born just outside the board, which is given within the window.
  void clear_outside(const CellRect& board, int plane) const {
    for (const std::int64_t x : {board.x - 1, board.right()}) {
      for (std::int64_t y = 0; x >= 0 && x < window_.width && y < window_.height; ++y)
        row(now_, y, plane)[x / 32] &= ~(1U << x % 32);
    }
    for (const std::int64_t y : {board.y - 1, board.bottom()}) {
      if (y >= 0 && y < window_.height) std::fill_n(row(now_, y, plane), row_words_, 0);
    }
  }

  const Burst& burst_;
  const TileGrid& grid_;
  Tile& tile_;
  CellRect cells_;
  int row_words_;
  CellRect window_;  // The cells with their halo.
  Column now_;
  Column next_;
};

}  // namespace

std::size_t bands_bytes(int planes) {
  return 2 * sizeof(std::uint32_t) * band_plane_words * planes;
}

void step_bands(const Burst& burst, Tile& tile, const CellRect& squares, std::uint8_t* scratch) {
  const CellRect cells = tile.cells_of(squares);
  for (std::int64_t y = cells.y; y < cells.bottom(); y += band_rows)
    PlainBand(burst, tile, cells.intersected({0, y, tile_side, band_rows}), scratch).run();
}

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::packed {

HWY_EXPORT(step_bands);

std::size_t plain_scratch_bytes(int planes) {
  return HWY_STATIC_DISPATCH(bands_bytes)(planes);
}

void step_plainly(const Burst& burst, Tile& tile, const CellRect& squares, std::uint8_t* scratch) {
  HWY_DYNAMIC_DISPATCH(step_bands)(burst, tile, squares, scratch);
}

}  // namespace petri::packed
#endif
