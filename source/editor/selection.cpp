#include "editor/selection.h"

#include <algorithm>

#include "base/error.h"

namespace petri {

Selection::Selection(const CellRect& area, const Topology& topology) : topology_(topology) {
  const CellRect board = topology.rect();
  if (!topology.is_plain_torus() || area.empty()) {
    area_ = area.intersected(board);
    return;
  }
  area_ = CellRect::at(*topology.fold(area.corner()),
                       {std::min(area.width, board.width), std::min(area.height, board.height)});
}

bool Selection::contains(CellPoint cell) const {
  if (!topology_.is_plain_torus()) return area_.contains(cell);
  return floor_mod(cell.x - area_.x, topology_.size.width) < area_.width &&
         floor_mod(cell.y - area_.y, topology_.size.height) < area_.height;
}

CellPoint Selection::possible_move(CellPoint by) const {
  if (topology_.is_plain_torus()) return by;
  const CellRect board = topology_.rect();
  return {std::min(std::max(by.x, board.x - area_.x), board.right() - area_.right()),
          std::min(std::max(by.y, board.y - area_.y), board.bottom() - area_.bottom())};
}

CellRect Selection::moved_area(CellPoint by) const {
  return area_.translated(by);
}

// Rounding toward zero makes four turns, or one each way, end where they began.
CellRect Selection::transformed_area(Transform transform) const {
  const CellSize size = transformed(CellRect::at({}, area_.size()), transform).size();
  return {area_.x + (area_.width - size.width) / 2, area_.y + (area_.height - size.height) / 2,
          size.width, size.height};
}

Edit Selection::move(const Pattern& cells, CellPoint by) const {
  return {.cleared = area_, .added = cells.translated(by)};
}

Edit Selection::transform(const Pattern& cells, Transform transform,
                          const Checkpoint& checkpoint) const {
  const CellPoint offset =
      transformed_area(transform).corner() - transformed(area_, transform).corner();
  return {.cleared = area_, .added = transformed(cells, transform, checkpoint).translated(offset)};
}

void require_room_for_turn(const CellRect& area, const Topology& topology) {
  if (Selection(area, topology).area().size() != area.size())
    throw Error("turned, the selection would not fit on the board; move it or select less");
}

}  // namespace petri
