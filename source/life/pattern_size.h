#pragma once

#include <cstddef>
#include <vector>

#include "life/pattern_node.h"

namespace petri {

// What the nodes of a Pattern take, with the allocator's share.
inline constexpr std::size_t pattern_leaf_bytes = sizeof(PatternNode) + 32 + sizeof(Block);
inline constexpr std::size_t pattern_branch_bytes = sizeof(PatternNode) + 32 + sizeof(Quadrants);

// Foretells the memory_bytes() of a Pattern that shares no nodes, from where its blocks lie.
class PatternSizeEstimate {
 public:
  // For `count` blocks near `place`. `with_states` is whether they hold a state above 1.
  void add_blocks(CellPoint place, int count, bool with_states);
  double bytes() const;

 private:
  double block_bytes_ = 0;
  std::vector<CellPoint> places_;
};

}  // namespace petri
