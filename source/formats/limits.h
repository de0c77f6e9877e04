#pragma once

#include <algorithm>
#include <cstdint>

namespace petri {

// docs/files.md states each of these. They keep the cost of a file in step with its size. Writers
// keep to the same ones as readers, so that whatever is saved can be opened.

inline constexpr std::uint64_t max_text_bytes = std::uint64_t{4} << 30;
inline constexpr int max_gzip_layers = 3;
inline constexpr int max_macrocell_level = 1024;

constexpr std::uint64_t max_unpacked_bytes(std::uint64_t packed_bytes) {
  return std::min(max_text_bytes, (std::uint64_t{256} << 20) + 32 * packed_bytes);
}

// A shared tree may stand for more cells than any disk holds, so flat formats refuse it early.
// This many 64x64 blocks may be written, and one run may be as long as a row of them.
inline constexpr std::uint64_t max_flat_blocks = 1 << 23;

// A reader lays its own grid, on which the rows of one block may fall into two.
constexpr std::uint64_t run_blocks_for(std::uint64_t written_blocks) {
  return 2 * written_blocks;
}
// How many blocks the runs of a file may cross from side to side.
constexpr std::uint64_t max_run_blocks(std::uint64_t text_bytes) {
  return run_blocks_for(max_flat_blocks) + text_bytes;
}

inline constexpr double max_plaintext_area = 1 << 30;
inline constexpr std::uint64_t max_listed_cells = 100'000'000;

}  // namespace petri
