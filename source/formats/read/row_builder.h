#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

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
    if (const std::uint64_t low = bits << shift) block_at(x >> 6, at).rows[y_ & 63] |= low;
    if (const std::uint64_t high = bits >> 1 >> (63 - shift)) {
      block_at((x >> 6) + 1, at).rows[y_ & 63] |= high;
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
  Block& block_at(std::int64_t column, const char* at) {
    if (column != recent_column_) find_block(column, at);
    return *recent_;
  }
  void find_block(std::int64_t column, const char* at);
  void check_room_for(std::uint64_t blocks, const char* at) const;
  void claim_blocks(std::uint64_t blocks, const char* at);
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
  std::uint64_t claimed_blocks_ = 0;
};

}  // namespace petri
