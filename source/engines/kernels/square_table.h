#pragma once

#include <array>
#include <cstdint>

#include "life/rules/life_like.h"

namespace petri {

// Transitions::alive_next in tables of 16 bytes, the size that a vector shuffle can index. Bits 4
// and 5 of a square pick the table, bits 0 to 3 the byte, and bits 6 to 8 the bit.
using SquareTable = std::array<std::array<std::uint8_t, 16>, 4>;

inline SquareTable square_table_of(const Transitions& step) {
  SquareTable table{};
  for (unsigned square = 0; square < 512; ++square) {
    if (step.alive_next[square]) table[square >> 4 & 3][square & 15] |= 1U << (square >> 6);
  }
  return table;
}

}  // namespace petri
