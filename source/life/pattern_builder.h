#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "life/pattern.h"

namespace petri {

// Collects cells in any order. It is quickest when each call is near the last.
class PatternBuilder {
 public:
  // These throw an Error for a cell that is out of range.
  void set(CellPoint cell, std::uint8_t state = 1);
  // `length` cells to the right of and including `start`.
  void set_run(CellPoint start, std::int64_t length, std::uint8_t state = 1);

  std::size_t block_count() const { return blocks_.size(); }
  // Leaves the builder empty.
  Pattern build();

 private:
  Block& block_holding(CellPoint cell);

  std::unordered_map<CellPoint, Block, CellPointHash> blocks_;  // By corner.
  CellPoint recent_corner_;
  Block* recent_ = nullptr;
};

struct PlacedLeaf {
  CellPoint corner;
  NodePtr leaf;  // May be null.
};

// The bulk way to make a pattern: leaves can be made in parallel. They must lie on one 64-cell
// grid, no two at the same corner.
Pattern pattern_from_leaves(std::vector<PlacedLeaf> leaves);

// Rows from 0,0 down, split by '/'. '.' and '0' are dead, a digit is that state, and anything else
// is alive: "010/001/111" is a glider.
Pattern picture(std::string_view rows);

}  // namespace petri
