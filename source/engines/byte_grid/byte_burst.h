#pragma once

#include <array>
#include <cstdint>

#include "engines/byte_grid/byte_step.h"
#include "life/topology.h"

namespace petri {

// Several generations in one pass over a board. A generation a pass is bound by memory, so a long
// step cuts the board into windows that fit the cache, each with a halo as wide as the burst is
// long, and takes one at a time through the whole burst.
//
// It serves the Life-like rules that the packed engine lacks. Those that only count neighbours are
// turned into bit planes on the way in (bit_planes_simd.cpp); the others stay in bytes.
class ByteBurst {
 public:
  static constexpr std::size_t scratch_bytes = 448 << 10;

  // Columns of halo on either side of a window, which makes its rows a whole number of vectors.
  static constexpr int margin = max_vector_bytes / 2;
  static constexpr int widest_row = 1024;

  // The longest that pays for this rule and board; 1 if none does.
  static int longest(const ByteRule& rule, const Topology& topology);

  // The rules are those of its first two generations. There will be a window for each thread, if
  // the board is large enough.
  ByteBurst(const ByteRule& first, const ByteRule& second, int generations,
            const Topology& topology, int threads);

  std::int64_t window_count() const { return columns_ * ceil_div(board_.height, window_.height); }

  // Writes one window's cells to `to`, as step_byte_rows would, and returns their population. The
  // origins are the board's top left. `scratch` is aligned to a vector.
  std::uint64_t step(std::int64_t window, ByteRows from, ByteRows to, std::uint8_t* scratch) const;

  // For the kernels.
  int generations() const { return generations_; }
  const ByteRule& rule_after(int done) const { return *rules_[done % 2]; }

  // Whether there are cells in this row or column. A torus has them everywhere.
  bool has_row(std::int64_t y) const { return wraps_ || (y >= 0 && y < board_.height); }
  bool has_column(std::int64_t x) const { return wraps_ || (x >= 0 && x < board_.width); }

  // `length` cells from any `start`: where they lie, if they lie together, or else put in `spare`.
  // It expects to be asked for the rows below next.
  const std::uint8_t* row_from(ByteRows cells, CellPoint start, std::int64_t length,
                               std::uint8_t* spare) const;

 private:
  std::uint64_t step_in_bytes(const CellRect& cells, ByteRows from, ByteRows to,
                              std::uint8_t* scratch) const;

  std::array<const ByteRule*, 2> rules_;
  int generations_;
  CellSize board_;
  bool wraps_;
  CellSize window_;  // Without its halo.
  std::int64_t columns_;
};

// A window in bit planes is cut into this many bands, one for each bit of a byte.
inline constexpr int bit_plane_bands = 8;

// The planes that hold a state, beside the one that says which cells are alive.
constexpr int state_planes_for(int states) {
  if (states == 2) return 0;
  return states <= 4 ? 2 : 8;
}

// ByteBurst::step for those.
std::uint64_t step_in_bit_planes(const ByteBurst& burst, const CellRect& cells, ByteRows from,
                                 ByteRows to, std::uint8_t* scratch);

}  // namespace petri
