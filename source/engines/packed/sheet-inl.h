// Included once for each instruction set.
#if defined(PETRI_PACKED_SHEET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef PETRI_PACKED_SHEET_INL_H
#undef PETRI_PACKED_SHEET_INL_H
#else
#define PETRI_PACKED_SHEET_INL_H
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "engines/packed/due_rows.h"
#include "engines/packed/scattering-inl.h"
#include "engines/packed/tile_grid.h"

HWY_BEFORE_NAMESPACE();
namespace petri::packed::HWY_NAMESPACE {

// A working copy of some squares of a tile and their halos, in scratch memory. Its rows are as the
// stored ones, and its 0,0 is the corner of the tile's halo. Elsewhere it keeps what an earlier
// tile left there, which is too far away to matter.
class Sheet {
 public:
  // So many rows above and below may be read.
  static constexpr int margin_rows = 16;
  static constexpr std::ptrdiff_t plane_stride_bytes = (sheet_side + margin_rows + 1) * row_bytes;

  // Where cells differ from two generations before.
  struct Restless {
    SheetPatches patches{};
    std::array<QuarterRow, sheet_side / patch_side> quarters{};

    void clear() {
      for (std::size_t row = 0; row < patches.size(); ++row) {
        if (std::exchange(patches[row], 0) != 0) quarters[row] = {};
      }
    }
  };

  static constexpr std::size_t bytes_for(int planes) {
    return planes * plane_stride_bytes + margin_rows * row_bytes;
  }

  Sheet(std::uint8_t* scratch, const TileGrid& grid, Tile& tile, const SquareMask& squares)
      : first_row_(scratch + margin_rows * row_bytes), grid_(grid), tile_(tile) {
    const std::uint64_t columns = patch_columns(0, tile.area.width);
    for (int y = 0; y * patch_side < tile.area.height; ++y)
      own_[1 + y] = squares[y / 2] * 3 & columns;
  }

  std::uint8_t* row(std::ptrdiff_t y, int plane = 0) const {
    return first_row_ + plane * plane_stride_bytes + y * row_bytes;
  }

  // The part that is not past a dead edge.
  CellRect board() const {
    const CellPoint corner = tile_.area.corner() - CellPoint{halo, halo};
    return grid_.within_dead_edges(CellRect::at(corner, {sheet_side, sheet_side}))
        .translated(CellPoint{} - corner);
  }

  // Those of the squares.
  const SheetPatches& own_patches() const { return own_; }

  // Copies the squares and their halos from the front layer. Calls note_restless(cells) for all of
  // that which may be restless, in places at most a patch high.
  template <typename Note>
  HWY_INLINE void load(const Note& note_restless) const {
    const std::uint64_t whole_columns = bit_run(1, tile_.area.width / patch_side);
    for (int y = 0; y < std::ssize(own_); ++y) {
      std::uint64_t patches =
          own_[y] | (y > 0 ? own_[y - 1] : 0) | (y + 1 < std::ssize(own_) ? own_[y + 1] : 0);
      if (patches == 0) continue;
      patches |= patches << 1 | patches >> 1;
      load_own(y - 1, patches, note_restless);
      const bool is_whole = y > 0 && y * patch_side <= tile_.area.height;
      load_foreign(y, is_whole ? patches & ~whole_columns : patches, note_restless);
    }
  }

  // Writes the squares to the back layer, and keeps its masks and the tile's up to date. If nothing
  // is known of what is restless, anywhere on the board, the occupied patches will do.
  void store(const Restless* restless) const {
    Layer& back = grid_.back(tile_);
    for (int y = 0; y < patches_per_side; ++y) {
      const std::uint64_t patches = own_[1 + y];
      if (patches == 0) continue;
      write_patches(tile_, back, y, patches,
                    {row(halo + y * patch_side), plane_stride_bytes, grid_.planes()}, row_bytes);
      const std::uint64_t found = restless != nullptr ? restless->patches[1 + y] & patches : 0;
      back.has_quarters[y] = (back.has_quarters[y] & ~patches) | found;
      back.restless[y] &= ~patches;
      back.restless[y] |= restless != nullptr ? found : back.occupied[y] & patches;
      for (std::uint64_t left = found; left != 0; left &= left - 1)
        back.quarters[y][std::countr_zero(left)] =
            restless->quarters[1 + y][std::countr_zero(left)];
    }
  }

 private:
  // `y` is the tile's row of patches, if it has that one. What it lacks is cleared.
  template <typename Note>
  HWY_INLINE void load_own(int y, std::uint64_t patches, const Note& note_restless) const {
    const Layer& front = grid_.front(tile_);
    const bool is_own = y >= 0 && y < patches_per_side;
    for_each_vector_of(patches, [&](int first) HWY_ATTR {
      const bool has_cells = is_own && (front.occupied[y] & bit_run(first, patch_lanes)) != 0;
      for (int plane = 0; plane < grid_.planes(); ++plane) {
        std::uint8_t* const to = row(halo + y * patch_side, plane) + first * side_bytes;
        if (has_cells) {
          const std::uint8_t* const from = front.row(y * patch_side, plane) + first * side_bytes;
#pragma GCC unroll 16
          for (int at = 0; at < patch_side * row_bytes; at += row_bytes)
            store_patches(to + at, load_patches(from + at));
        } else {
#pragma GCC unroll 16
          for (int at = 0; at < patch_side * row_bytes; at += row_bytes)
            store_patches(to + at, hn::Zero(PatchTag()));
        }
      }
    });
    for (patches &= is_own ? front.restless[y] : 0; patches != 0; patches &= patches - 1) {
      const int patch = std::countr_zero(patches);
      const unsigned quarters =
          (front.has_quarters[y] >> patch & 1) != 0 ? front.quarters[y][patch] : 255;
      const int left = std::countr_zero(quarters % 16);
      const int top = std::countr_zero(quarters / 16);
      note_restless(CellRect{
          patch * patch_side + left * quarter_side, halo + y * patch_side + top * quarter_side,
          static_cast<int>(std::bit_width(quarters % 16 >> left)) * quarter_side,
          static_cast<int>(std::bit_width(quarters / 16 >> top)) * quarter_side});
    }
  }

  // Adds what lies across the tile's edges, a few patches at a time.
  template <typename Note>
  HWY_INLINE void load_foreign(int y, std::uint64_t patches, const Note& note_restless) const {
    while (patches != 0) {
      const int first = std::countr_zero(patches);
      const int count = std::min(std::countr_one(patches >> first), 3);
      patches &= ~bit_run(first, count);
      const CellRect cells{first * patch_side, y * patch_side, count * patch_side, patch_side};
      bool is_restless = false;
      for (int plane = 0; plane < grid_.planes(); ++plane) {
        is_restless =
            grid_.read(cells.translated(tile_.area.corner() - CellPoint{halo, halo}),
                       {row(cells.y, plane) + first * side_bytes, row_bytes}, plane, &tile_);
      }
      if (is_restless) note_restless(cells);
    }
  }

  std::uint8_t* first_row_;
  const TileGrid& grid_;
  Tile& tile_;
  SheetPatches own_{};
};

}  // namespace petri::packed::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
