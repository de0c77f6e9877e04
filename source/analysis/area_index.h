#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "life/topology.h"

namespace petri::analysis {

// Finds which of many small areas are near another, also across the seams of a plain torus.
class AreaIndex {
 public:
  AreaIndex(const std::vector<CellRect>& areas, const Topology& topology);

  // Their places in the list, in order: all that overlap `area`, and some more.
  std::vector<std::size_t> around(const CellRect& area) const;

 private:
  // Calls visit(key) for each square of a coarse grid that the area touches.
  template <typename Visit>
  void for_each_square(CellRect area, Visit visit) const;

  Topology topology_;
  std::vector<std::pair<std::size_t, std::size_t>> entries_;  // Keys and places, in order.
};

}  // namespace petri::analysis
