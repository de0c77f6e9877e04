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
  // Whether `inner` lies within the columns, or rows, of `outer`.
  bool spans(const CellRect& outer, const CellRect& inner) const {
    return lines(first_of(outer), length_of(outer)).contains(inner);
  }
};

inline constexpr BoardAxis across_board{&CellPoint::x, &CellSize::width};
inline constexpr BoardAxis down_board{&CellPoint::y, &CellSize::height};

// How far it is round a board each way. It is 0 where the edges are not joined, or are joined with
// a shift or a twist.
CellSize rings_of(const Topology& topology);

// Whether cells with these bounds, on a torus of these `rings`, are sure to stay out of each
// other's way across the seams of `topology`.
bool seams_have_room(const CellRect& bounds, const Rule& rule, CellSize rings,
                     const Topology& topology);

struct RingCut {
  // An empty column, or row. Nothing if the torus's own seam will do, or no other place is better.
  std::optional<std::int64_t> line;
  // Whether the ring is shortened at a place where that may change what the cells do.
  bool crowds_cells = false;
};

// Where a torus of these `rings` can be opened and given the length and edges of `topology`,
// without tearing anything or pushing things together.
RingCut ring_cut(const World& world, CellSize rings, BoardAxis axis, const Topology& topology,
                 const Checkpoint& checkpoint);

}  // namespace petri
