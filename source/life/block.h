#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "base/geometry.h"

namespace petri {

// How new cells meet old ones. Where both are set, Or takes the new state, and the others give 0.
enum class Blend { Or, Xor, Erase };

// A word with `count` bits set from bit `first` up. Both are from 0 to 64.
constexpr std::uint64_t bit_run(std::int64_t first, std::int64_t count) {
  return count <= 0 ? 0 : ~std::uint64_t{0} >> (64 - count) << first;
}

constexpr std::uint64_t blend_bits(std::uint64_t old_bits, std::uint64_t new_bits, Blend blend) {
  if (blend == Blend::Or) return old_bits | new_bits;
  return blend == Blend::Xor ? old_bits ^ new_bits : old_bits & ~new_bits;
}

// 64x64 cells: the unit in which patterns, engines and files trade cells.
struct Block {
  static constexpr int level = 6;
  static constexpr int side = 1 << level;

  // Bit x of rows[y] is set if that cell's state is not 0.
  std::array<std::uint64_t, side> rows{};
  // Every cell's state, row by row; or empty, if no state is above 1. Where `rows` has a clear bit
  // the entry means nothing.
  std::vector<std::uint8_t> states;

  std::uint8_t state(int x, int y) const {
    if ((rows[y] >> x & 1) == 0) return 0;
    return states.empty() ? 1 : states[y * side + x];
  }

  void set(int x, int y, std::uint8_t state) {
    rows[y] = (rows[y] & ~bit_run(x, 1)) | bit_run(x, state != 0 ? 1 : 0);
    if (state > 1 && states.empty()) states.assign(side * side, 1);
    if (!states.empty()) states[y * side + x] = state;
  }

  // Calls visit(x, y, state) for each cell that is not 0, row by row.
  template <typename Visit>
  void for_each_cell(Visit visit) const {
    for (int y = 0; y < side; ++y) {
      for (std::uint64_t bits = rows[y]; bits != 0; bits &= bits - 1) {
        const int x = std::countr_zero(bits);
        visit(x, y, state(x, y));
      }
    }
  }

  // Clears everything outside `keep`, which is in the block's own coordinates.
  void crop(const CellRect& keep) {
    const CellRect inside = keep.intersected({0, 0, side, side});
    for (int y = 0; y < side; ++y) {
      rows[y] &= y >= inside.y && y < inside.bottom() ? bit_run(inside.x, inside.width) : 0;
    }
  }
};

}  // namespace petri
