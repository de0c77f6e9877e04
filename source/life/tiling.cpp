#include "life/tiling.h"

#include <utility>

#include "life/pattern_builder.h"

namespace petri {

Tiling::Tiling(const TilingAxis& across, const TilingAxis& down, const Pattern& small)
    : across_(across),
      down_(down),
      row_words_(ceil_div(across.small_length() + TilingAxis::run_cells, 64) + 1) {
  std::vector<std::uint64_t> words(row_words_ * down.small_length());
  small.for_each_cell([&](CellPoint cell, std::uint8_t) {
    for (std::int64_t x = cell.x; x < row_words_ * 64; x += across.small_length())
      words[cell.y * row_words_ + x / 64] |= bit_run(x % 64, 1);
  });
  words_ = std::make_shared<const std::vector<std::uint64_t>>(std::move(words));
}

Tiling Tiling::shifted(CellPoint by) const {
  Tiling turned = *this;
  turned.across_.shift = floor_mod(across_.shift + by.x, across_.length);
  turned.down_.shift = floor_mod(down_.shift + by.y, down_.length);
  return turned;
}

Pattern Tiling::pattern(const CellRect& area) const {
  std::vector<PlacedLeaf> leaves;
  for (std::int64_t top = area.y; top < area.bottom(); top += Block::side) {
    std::array<const std::uint64_t*, Block::side> rows{};
    for (int y = 0; y < Block::side; ++y) rows[y] = row(top + y);
    for (std::int64_t left = area.x; left < area.right(); left += Block::side) {
      const std::int64_t small_x = across_.small_place(left);
      Block block;
      for (int y = 0; y < Block::side; ++y) block.rows[y] = word_at(rows[y], small_x);
      block.crop({0, 0, area.right() - left, area.bottom() - top});
      leaves.push_back({{left, top}, PatternNode::leaf(std::move(block))});
    }
  }
  return pattern_from_leaves(std::move(leaves));
}

}  // namespace petri
