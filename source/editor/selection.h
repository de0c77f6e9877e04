#pragma once

#include "editor/tools.h"

namespace petri {

// A rectangle of the board. On a torus it may run across the seam, but never round the board.
class Selection {
 public:
  Selection() = default;
  // As much of `area` as the board has.
  Selection(const CellRect& area, const Topology& topology);

  bool empty() const { return area_.empty(); }
  const CellRect& area() const { return area_; }
  bool contains(CellPoint cell) const;

  // As much of a move as keeps it clear of an edge that would swallow cells.
  CellPoint possible_move(CellPoint by) const;
  // Where it would be after a move, or a turn or flip about its centre. This may leave the board.
  CellRect moved_area(CellPoint by) const;
  CellRect transformed_area(Transform transform) const;

  // The edits that do so, given the cells at the coordinates of area().
  Edit move(const Pattern& cells, CellPoint by) const;
  Edit transform(const Pattern& cells, Transform transform,
                 const Checkpoint& checkpoint = {}) const;

 private:
  CellRect area_;
  Topology topology_;
};

// Throws an Error unless the board can hold all of a selection that has been turned to `area`.
void require_room_for_turn(const CellRect& area, const Topology& topology);

}  // namespace petri
