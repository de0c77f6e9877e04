#pragma once

#include <cstdint>
#include <optional>

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

// Across or down, for work that is the same both ways.
struct BoardAxis {
  std::int64_t CellPoint::*place;
  std::int64_t CellSize::*length;

  CellPoint offset(std::int64_t by) const;
  // These columns, or rows, of the plane.
  CellRect lines(std::int64_t first, std::int64_t count) const;
  std::int64_t first_of(const CellRect& area) const { return area.corner().*place; }
  std::int64_t length_of(const CellRect& area) const { return area.size().*length; }
};

inline constexpr BoardAxis across_board{&CellPoint::x, &CellSize::width};
inline constexpr BoardAxis down_board{&CellPoint::y, &CellSize::height};

// How far it is round a board each way. It is 0 where the edges are not joined, or are joined with
// a shift or a twist.
CellSize rings_of(const Topology& topology);

// An empty column, or row, at which a torus of these `rings` can be opened and given `new_length`
// (0 for endless) without tearing anything. Nothing if its own seam will do, or no other place is
// better.
std::optional<std::int64_t> line_to_cut(const World& world, CellSize rings, BoardAxis axis,
                                        std::int64_t new_length, const Checkpoint& checkpoint);

}  // namespace petri
