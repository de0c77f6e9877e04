#include "game/board/editing/held_cells.h"

#include <cstdint>
#include <utility>

#include "life/pattern_ops.h"

namespace petri {
namespace {

// Whether a generation of the cells in `area` is the same as it would be on the plane.
bool is_clear_of_edges(const CellRect& area, const Document& document) {
  if (document.topology().is_plane()) return true;
  const CellRect reached = area.grown(document.rule().reach());
  const CellRect board = document.topology().rect();
  return document.topology().is_plain_torus()
             ? reached.width <= board.width && reached.height <= board.height
             : board.contains(reached);
}

}  // namespace

Pattern HeldCells::Hold::together() const {
  return blended(beneath, cells, Blend::Or);
}

void HeldCells::let_go() {
  working_.reset();
  finished_.reset();
  earlier_.clear();
}

void HeldCells::transform(Transform transform) {
  rework([transform](Hold& hold, Document& document, const Checkpoint& checkpoint) {
    if (document.rule().grid() == Grid::Hexagonal) {
      const Pattern about_pivot = hold.cells.translated(CellPoint{} - hold.pivot);
      hold.cells = transformed_as_hexagons(about_pivot, transform).translated(hold.pivot);
      if (!hold.cells.empty()) hold.area = hold.cells.bounds();
    } else {
      const Selection on_plane(hold.area, Topology::plane());
      hold.cells = on_plane.transform(hold.cells, transform, checkpoint).added;
      hold.area = on_plane.transformed_area(transform);
    }
  });
}

void HeldCells::nudge(CellPoint by) {
  rework([by](Hold& hold, Document& document, const Checkpoint&) {
    const CellPoint step = Selection(hold.area, document.topology()).possible_move(by);
    hold = {hold.area.translated(step), hold.pivot + step, hold.cells.translated(step)};
  });
}

void HeldCells::advance() {
  rework([](Hold& hold, Document& document, const Checkpoint& checkpoint) {
    const Topology board =
        is_clear_of_edges(hold.area, document) ? Topology() : document.topology();
    hold.cells = advanced({document.rule(), board, 0, wrapped(hold.cells, board)}, 1,
                          {.workers = document.options().workers}, checkpoint)
                     .cells;
    // Cells that have been brought round a seam may be anywhere.
    if (board.is_plain_torus() && !board.rect().contains(hold.area)) hold.area = {};
    hold.area = hold.area.united(hold.cells.bounds());
  });
}

bool HeldCells::shrink(const Pattern& selected) {
  if (!finished_ || finished_->cells.empty() ||
      selected.moved_to({}) != finished_->together().moved_to({})) {
    return false;
  }
  const CellRect bounds = finished_->cells.bounds();
  take({bounds, finished_->pivot, finished_->cells, cropped(finished_->beneath, bounds)});
  return true;
}

void HeldCells::follow_undo() {
  const Frame& frame = runner_.frame();
  if (frame.sequence < last_request_ || frame.save.drawing_id == drawing_id_) return;
  if (finished_) earlier_[drawing_id_] = *finished_;
  drawing_id_ = frame.save.drawing_id;
  if (const auto then = earlier_.find(drawing_id_); then != earlier_.end()) take(then->second);
}

void HeldCells::rework(Change change) {
  if (selection_.empty()) return;
  if (!working_) working_ = std::make_shared<Hold>(Hold{selection_.area()});
  struct Step {
    std::uint64_t drawing_id = 0;
    Hold before;
    Hold after;
  };
  const auto step = std::make_shared<Step>();
  const auto make_edit = [hold = working_, change = std::move(change), step](
                             Document& document, const Checkpoint& checkpoint) {
    const CellRect area = hold->area;
    const Pattern there = copy_across_seams(document.engine(), area, checkpoint);
    if (there != hold->together()) *hold = {area, area.centre(), there};
    Hold next = *hold;
    change(next, document, checkpoint);
    require_room_for_turn(next.area, document.topology());
    Edit edit{.cleared = area, .added = blended(hold->beneath, next.cells, Blend::Or)};
    const Pattern outside =
        blended(copy_across_seams(document.engine(), next.area, checkpoint), there, Blend::Erase);
    next.beneath = blended(outside, cropped(hold->beneath, next.area), Blend::Or);
    *step = {document.save_state().drawing_id, std::exchange(*hold, next), next};
    return edit;
  };
  last_request_ = board_.edit_with(make_edit, [this, step, hold = working_] {
    if (hold != working_) return;
    earlier_[step->drawing_id] = step->before;
    finished_ = step->after;
    drawing_id_ = runner_.frame().save.drawing_id;
    selection_ = Selection(step->after.area, runner_.frame().topology);
  });
}

void HeldCells::take(const Hold& hold) {
  selection_ = Selection(hold.area, runner_.frame().topology);
  working_ = std::make_shared<Hold>(hold);
  finished_ = hold;
}

}  // namespace petri
