#include "formats/read/row_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "formats/limits.h"
#include "life/pattern_ops.h"

namespace petri {

RowBuilder::RowBuilder(Reading& reading, CellPoint origin)
    : reading_(reading),
      origin_(origin),
      room_{max_coordinate - origin.x + 1, max_coordinate - origin.y + 1},
      spare_words_(1024 + static_cast<std::int64_t>(reading.size_bytes())),
      long_runs_(reading) {}

void RowBuilder::add_run(std::int64_t length, std::uint8_t state, const char* at) {
  const std::int64_t x = move_right(length, at);
  if (state == 0) return;
  const std::int64_t words = length / Block::side;
  if (words < 2 || (spare_words_ -= words) >= 0) return fill(x, x_, state);
  spare_words_ = 0;
  require_within_limit(words, max_flat_blocks, at);
  const LongRuns::Run middle{(x + 63) >> 6, x_ >> 6, static_cast<int>(y_ & 63), state};
  fill(x, middle.first_column * Block::side, state);
  reading_.spend_memory(4 * sizeof middle);
  long_runs_.add(middle);
  last_long_run_ = at;
  fill(middle.end_column * Block::side, x_, state);
}

void RowBuilder::fill(std::int64_t x, std::int64_t end_x, std::uint8_t state) {
  const int row = static_cast<int>(y_ & 63);
  while (x < end_x) {
    Block& block = block_at(x >> 6);
    const std::int64_t first = x & 63;
    const std::int64_t count = std::min(end_x - x, Block::side - first);
    block.rows[row] |= bit_run(first, count);
    if (state > 1) {
      if (block.states.empty()) {
        reading_.spend_memory(Block::side * Block::side);
        block.states.assign(Block::side * Block::side, 1);
      }
      std::fill_n(&block.states[row * Block::side + first], count, state);
    }
    x += count;
  }
}

void RowBuilder::end_rows(std::int64_t count, const char* at) {
  if (count > room_.height - y_) reading_.fail_out_of_range(at);
  if ((y_ + count) >> 6 != y_ >> 6) close_band();
  y_ += count;
  x_ = 0;
  // The pen may rest just below the last row of the range, but not write there.
  if (y_ == room_.height) room_.width = 0;
}

void RowBuilder::require_within_limit(std::uint64_t blocks, std::uint64_t limit,
                                      const char* at) const {
  if (blocks <= limit) return;
  reading_.fail(at, fmt::format("the runs cover more than {} squares of 64x64 cells, which is the "
                                "limit; check the counts",
                                format_count(limit)));
}

void RowBuilder::find_block(std::int64_t column) {
  const auto [entry, is_new] = band_.try_emplace(column);
  recent_column_ = column;
  recent_ = &entry->second;
  if (is_new) reading_.spend_memory_on_block(false);
}

void RowBuilder::close_band() {
  for (auto entry = band_.begin(); entry != band_.end(); entry = band_.erase(entry)) {
    const CellPoint corner = origin_ + CellPoint{entry->first * Block::side, y_ & -Block::side};
    leaves_.push_back({corner, PatternNode::leaf(std::move(entry->second))});
  }
  recent_column_ = -1;
  require_within_limit(long_runs_.close_band(y_ >> 6), max_run_blocks(reading_.size_bytes()),
                       last_long_run_);
}

Pattern RowBuilder::build() {
  close_band();
  return blended(pattern_from_leaves(std::move(leaves_)), long_runs_.build(origin_), Blend::Or);
}

}  // namespace petri
