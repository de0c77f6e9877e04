#include "formats/read/row_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "formats/limits.h"

namespace petri {

RowBuilder::RowBuilder(Reading& reading, CellPoint origin)
    : reading_(reading),
      origin_(origin),
      room_{max_coordinate - origin.x + 1, max_coordinate - origin.y + 1} {}

void RowBuilder::add_run(std::int64_t length, std::uint8_t state, const char* at) {
  std::int64_t x = move_right(length, at);
  if (state == 0) return;
  if (length > Block::side) check_room_for(length / Block::side, at);
  const int row = static_cast<int>(y_ & 63);
  while (x < x_) {
    Block& block = block_at(x >> 6, at);
    const std::int64_t first = x & 63;
    const std::int64_t count = std::min(x_ - x, Block::side - first);
    block.rows[row] |= bit_run(first, count);
    if (state > 1) {
      if (block.states.empty()) {
        claim_blocks(multi_state_block_weight - 1, at);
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

void RowBuilder::check_room_for(std::uint64_t blocks, const char* at) const {
  const std::uint64_t limit = max_run_blocks(reading_.size_bytes());
  if (claimed_blocks_ + blocks <= limit) return;
  reading_.fail(at, fmt::format("the runs cover more than {} squares of 64x64 cells, the limit for "
                                "a file of this size; check the counts",
                                format_count(limit)));
}

void RowBuilder::claim_blocks(std::uint64_t blocks, const char* at) {
  check_room_for(blocks, at);
  claimed_blocks_ += blocks;
}

void RowBuilder::find_block(std::int64_t column, const char* at) {
  const auto [entry, is_new] = band_.try_emplace(column);
  recent_column_ = column;
  recent_ = &entry->second;
  if (!is_new) return;
  claim_blocks(1, at);
  reading_.spend_memory_on_block(false);
}

void RowBuilder::close_band() {
  for (auto entry = band_.begin(); entry != band_.end(); entry = band_.erase(entry)) {
    const CellPoint corner = origin_ + CellPoint{entry->first * Block::side, y_ & -Block::side};
    leaves_.push_back({corner, PatternNode::leaf(std::move(entry->second))});
  }
  recent_column_ = -1;
}

Pattern RowBuilder::build() {
  close_band();
  return pattern_from_leaves(std::move(leaves_));
}

}  // namespace petri
