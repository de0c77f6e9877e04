#pragma once

#include <cstdint>
#include <vector>

#include "base/geometry.h"
#include "life/rule.h"

namespace petri {

// A rule as a walk from node to node, on which each step goes by the state of another cell.
struct DecisionTree {
  std::vector<CellPoint> order;  // Of the cells, from the one whose fate it is.
  // A node has one for each state: where the next node starts, or at the last step the fate.
  std::vector<std::uint32_t> entries;
  std::uint32_t root = 0;

  std::uint8_t next(Surroundings cells) const {
    std::uint32_t node = root;
    for (const CellPoint cell : order)
      node = entries[node + cells.centre[cell.y * cells.stride + cell.x]];
    return static_cast<std::uint8_t>(node);
  }
};

}  // namespace petri
