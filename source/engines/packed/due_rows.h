#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "engines/packed/tile.h"

namespace petri::packed {

// A sheet is a tile with its halo. See sheet-inl.h.
inline constexpr int sheet_side = tile_side + 2 * halo;
// A word for each of its rows of patches. Bits are as in a PatchMask.
using SheetPatches = std::array<std::uint64_t, sheet_side / patch_side>;

inline constexpr int reach = 2;  // The generations in a step, and the width of a strip's halo.
inline constexpr int strip_width = 32 - 2 * reach;
inline constexpr int strip_count = ceil_div(sheet_side, strip_width);
inline constexpr int words_down = sheet_side / 64;

// The rows of each strip that a step must compute, as words of 64. There is a spare strip and a
// spare word all round, which are never taken.
class DueRows {
 public:
  std::uint64_t& rows(int word, int strip) { return rows_[1 + word][1 + strip]; }
  // Call it for the strips whose rows are set.
  void list(int word, std::uint64_t strips) { strips_[1 + word] |= strips; }

  // Adds what is within `margin` cells, at most a halo, of a place one patch high or less.
  void add(const CellRect& cells, int margin) {
    const auto left = static_cast<unsigned>(std::max<std::int64_t>(cells.x - margin, 0));
    const auto right =
        static_cast<unsigned>(std::min<std::int64_t>(cells.right() + margin, sheet_side) - 1);
    const auto top = static_cast<int>(cells.y - margin);
    const std::uint64_t run = bit_run(0, cells.height + 2 * margin);
    const std::uint64_t upper = run << (top & 63);
    const std::uint64_t lower = run >> 1 >> (~top & 63);
    const int first = static_cast<int>(left / strip_width);
    const int last = static_cast<int>(right / strip_width);
    for (int strip = first; strip <= last; ++strip) {
      rows(top >> 6, strip) |= upper;
      rows((top >> 6) + 1, strip) |= lower;
    }
    list(top >> 6, bit_run(first, last - first + 1));
    list((top >> 6) + 1, lower != 0 ? bit_run(first, last - first + 1) : 0);
  }

  void add(const SheetPatches& patches, int margin) {
    for (int row = 0; row < std::ssize(patches); ++row) {
      for_each_run(patches[row], [&](int first, int count) {
        add(CellRect{first * patch_side, row * patch_side, count * patch_side, patch_side}, margin);
      });
    }
  }

  std::uint64_t take_strips(int word) {
    return std::exchange(strips_[1 + word], 0) & bit_run(0, strip_count);
  }

 private:
  std::uint64_t rows_[words_down + 2][strip_count + 2]{};
  std::uint64_t strips_[words_down + 2]{};
};

}  // namespace petri::packed
