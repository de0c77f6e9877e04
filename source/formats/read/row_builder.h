#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/read/long_runs.h"
#include "formats/read/reading.h"
#include "life/pattern_builder.h"

namespace petri {

// A pen that writes cells left to right and top to bottom, a word at a time, within the limits on
// a file. Only the 64 rows at the pen are held as loose blocks. `at` is the text being read.
class RowBuilder {
 public:
  RowBuilder(Reading& reading, CellPoint origin);

  // State 0 only moves the pen.
  void add_run(std::int64_t length, std::uint8_t state, const char* at);
  // The low `length` bits, fewer than 64, as dead and live cells.
  void add_bits(std::uint64_t bits, int length, const char* at) {
    const std::int64_t x = move_right(length, at);
    const int shift = static_cast<int>(x & 63);
    if (const std::uint64_t low = bits << shift) block_at(x >> 6).rows[y_ & 63] |= low;
    if (const std::uint64_t high = bits >> 1 >> (63 - shift)) {
      block_at((x >> 6) + 1).rows[y_ & 63] |= high;
    }
  }
  void end_rows(std::int64_t count, const char* at);

  Pattern build();

 private:
  // Returns where the pen was.
  std::int64_t move_right(std::int64_t length, const char* at) {
    if (length > room_.width - x_) reading_.fail_out_of_range(at);
    return std::exchange(x_, x_ + length);
  }
  Block& block_at(std::int64_t column) {
    if (column != recent_column_) find_block(column);
    return *recent_;
  }
  void find_block(std::int64_t column);
  void fill(std::int64_t x, std::int64_t end_x, std::uint8_t state);
  void require_within_limit(std::uint64_t blocks, std::uint64_t limit, const char* at) const;
  void close_band();

  Reading& reading_;
  CellPoint origin_;
  CellSize room_;  // From the origin to the end of the coordinate range.
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::unordered_map<std::int64_t, Block> band_;  // By x / 64.
  std::int64_t recent_column_ = -1;
  Block* recent_ = nullptr;
  std::vector<PlacedLeaf> leaves_;
  // How many more words may be filled by runs that are longer than one. Later such runs go to
  // `long_runs_`, which is slower for short ones.
  std::int64_t spare_words_;
  LongRuns long_runs_;
  const char* last_long_run_ = nullptr;
};

}  // namespace petri
