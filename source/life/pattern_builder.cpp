#include "life/pattern_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/error.h"
#include "life/node_memo.h"

namespace petri {
namespace {

// Corners are offsets from the root's corner here.
NodePtr gather_leaves(std::span<PlacedLeaf> leaves, int level) {
  if (leaves.empty()) return nullptr;
  if (level == Block::level) return std::move(leaves.front().leaf);
  const auto north = [&](const PlacedLeaf& at) { return (at.corner.y >> (level - 1) & 1) == 0; };
  const auto west = [&](const PlacedLeaf& at) { return (at.corner.x >> (level - 1) & 1) == 0; };
  const auto middle = std::partition(leaves.begin(), leaves.end(), north);
  const std::array cuts{leaves.begin(), std::partition(leaves.begin(), middle, west), middle,
                        std::partition(middle, leaves.end(), west), leaves.end()};
  return branch_of(level, [&](int at) {
    return gather_leaves({cuts[at], cuts[at + 1]}, level - 1);
  });
}

void check_in_range(CellPoint start, std::int64_t length) {
  if (CellRect::everything().contains(start) && length <= max_coordinate - start.x + 1) return;
  throw Error(fmt::format("cells at {},{} lie outside the coordinate range of about ±2^62", start.x,
                          start.y));
}

}  // namespace

Block& PatternBuilder::block_holding(CellPoint cell) {
  const CellPoint corner{cell.x & -Block::side, cell.y & -Block::side};
  if (recent_ == nullptr || corner != recent_corner_) {
    recent_ = &blocks_[corner];
    recent_corner_ = corner;
  }
  return *recent_;
}

void PatternBuilder::set(CellPoint cell, std::uint8_t state) {
  check_in_range(cell, 1);
  block_holding(cell).set(cell.x & 63, cell.y & 63, state);
}

void PatternBuilder::set_run(CellPoint start, std::int64_t length, std::uint8_t state) {
  check_in_range(start, length);
  const int y = static_cast<int>(start.y & 63);
  while (length > 0) {
    Block& block = block_holding(start);
    const int x = static_cast<int>(start.x & 63);
    const std::int64_t count = std::min<std::int64_t>(length, Block::side - x);
    if (state == 1 && block.states.empty()) {
      block.rows[y] |= bit_run(x, count);
    } else {
      for (int step = 0; step < count; ++step) block.set(x + step, y, state);
    }
    start.x += count;
    length -= count;
  }
}

Pattern PatternBuilder::build() {
  std::vector<PlacedLeaf> leaves;
  leaves.reserve(blocks_.size());
  // Freeing each block as its leaf is made keeps the peak near the size of the result.
  for (auto entry = blocks_.begin(); entry != blocks_.end(); entry = blocks_.erase(entry)) {
    leaves.push_back({entry->first, PatternNode::leaf(std::move(entry->second))});
  }
  recent_ = nullptr;
  return pattern_from_leaves(std::move(leaves));
}

Pattern pattern_from_leaves(std::vector<PlacedLeaf> leaves) {
  std::erase_if(leaves, [](const PlacedLeaf& placed) { return !placed.leaf; });
  if (leaves.empty()) return {};
  CellPoint origin = leaves.front().corner;
  for (const PlacedLeaf& placed : leaves) {
    origin = {std::min(origin.x, placed.corner.x), std::min(origin.y, placed.corner.y)};
  }
  std::uint64_t spread = 0;
  for (PlacedLeaf& placed : leaves) {
    placed.corner = wrapping_difference(placed.corner, origin);
    spread |= static_cast<std::uint64_t>(placed.corner.x | placed.corner.y);
  }
  const int level = std::max(Block::level, static_cast<int>(std::bit_width(spread)));
  if (level > PatternNode::max_level) throw Error("the pattern is wider than the coordinate range");
  return {gather_leaves(leaves, level), origin};
}

Pattern picture(std::string_view rows) {
  PatternBuilder builder;
  CellPoint cell;
  for (const char mark : rows) {
    if (mark == '/') {
      cell = {0, cell.y + 1};
      continue;
    }
    const bool digit = mark >= '0' && mark <= '9';
    if (mark != '.') builder.set(cell, digit ? mark - '0' : 1);
    ++cell.x;
  }
  return builder.build();
}

}  // namespace petri
