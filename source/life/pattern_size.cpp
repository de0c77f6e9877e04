#include "life/pattern_size.h"

#include <algorithm>
#include <utility>

namespace petri {

void PatternSizeEstimate::add_blocks(CellPoint place, int count, bool with_states) {
  const double each_bytes = pattern_leaf_bytes + (with_states ? Block::side * Block::side : 0);
  // Joining blocks that lie together takes a branch for about every three.
  block_bytes_ += count * each_bytes + (count - 1) * (pattern_branch_bytes / 3.0);
  places_.push_back({place.x >> Block::level, place.y >> Block::level});
}

// Blocks that lie far apart each hang from a long chain of branches, which can outweigh them.
double PatternSizeEstimate::bytes() const {
  CellPoint origin{INT64_MAX, INT64_MAX};
  for (const CellPoint place : places_) {
    origin = {std::min(origin.x, place.x), std::min(origin.y, place.y)};
  }
  std::vector<CellPoint> squares = places_;
  for (CellPoint& square : squares) square = square - origin;
  double branches = 0;
  while (squares.size() > 1) {
    for (CellPoint& square : squares) square = {square.x / 2, square.y / 2};
    std::ranges::sort(squares, {}, [](CellPoint square) { return std::pair(square.y, square.x); });
    squares.erase(std::unique(squares.begin(), squares.end()), squares.end());
    branches += static_cast<double>(squares.size());
  }
  return block_bytes_ + branches * pattern_branch_bytes;
}

}  // namespace petri
