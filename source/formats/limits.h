#pragma once

#include <algorithm>
#include <cstdint>

namespace petri {

// docs/files.md states each of these. They keep the cost of a file in step with its size.

inline constexpr std::uint64_t max_text_bytes = std::uint64_t{4} << 30;
inline constexpr int max_gzip_layers = 3;
inline constexpr int max_macrocell_level = 1024;

constexpr std::uint64_t max_unpacked_bytes(std::uint64_t packed_bytes) {
  return std::min(max_text_bytes, (std::uint64_t{256} << 20) + 32 * packed_bytes);
}

// How many 64x64 blocks the runs of a file may touch. One with dying cells counts for several.
inline constexpr int multi_state_block_weight = 4;
constexpr std::uint64_t max_run_blocks(std::uint64_t text_bytes) {
  return (std::uint64_t{1} << 18) + text_bytes;
}

// A shared tree may stand for more cells than any disk holds, so flat formats refuse it early.
inline constexpr double max_flat_blocks = 1 << 23;
inline constexpr double max_plaintext_area = 1 << 30;
inline constexpr std::uint64_t max_listed_cells = 100'000'000;

}  // namespace petri
