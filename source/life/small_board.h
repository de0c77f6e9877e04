#pragma once

#include <cstdint>

#include "base/big_count.h"

namespace petri {

inline constexpr double max_small_board_bytes = 32 << 20;

// Whether a board can be copied and written out in passing. A sparse one takes many bytes in memory
// for each that it takes in a file.
inline bool is_small_board(double pattern_bytes, const BigCount& population) {
  constexpr double max_dense_bytes = 4 << 20;
  constexpr std::uint64_t max_sparse_population = 1'000'000;
  return pattern_bytes <=
         (population <= max_sparse_population ? max_small_board_bytes : max_dense_bytes);
}

}  // namespace petri
