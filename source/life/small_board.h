#pragma once

#include <cstdint>

#include "base/big_count.h"
#include "base/os/machine.h"

namespace petri {

inline constexpr double max_small_board_bytes = 32 << 20;

// Whether cells are quick to copy and to write as macrocell, given about what
// Pattern::memory_bytes() would be. Macrocell costs about as much for a lone cell as for a full 8x8
// square, so sparse cells may take far more memory than a soup. Either limit is about the work of a
// soup of 5,000 cells a side. With no thread to do it on, far less is quick.
inline bool is_small_board(double pattern_bytes, const BigCount& population) {
  constexpr double max_dense_bytes = 4 << 20;
  constexpr std::uint64_t max_sparse_population = 1'000'000;
  const int share = has_threads() ? 1 : 16;
  return pattern_bytes <= (population <= max_sparse_population / share ? max_small_board_bytes
                                                                       : max_dense_bytes / share);
}

}  // namespace petri
