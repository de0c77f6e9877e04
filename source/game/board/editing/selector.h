#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "editor/overlay.h"
#include "editor/selection.h"
#include "game/board/editing/board_changes.h"
#include "game/board/editing/held_cells.h"

namespace petri {

// The cells of `area` at their places, with the board's rule and generation, and no edges.
World world_of_selection(Document& document, const CellRect& area, const Checkpoint& checkpoint);
// The cells and their rule alone, from 0,0 or as near to it as the coordinate range allows.
World lifted_off(const World& world);

// The selection, the gestures that make and move it, and what can be done to its cells.
class Selector : public Part {
 public:
  Selector(Runner& runner, BoardChanges& board) : runner_(runner), board_(board) {}

  const Selection& selection() const { return selection_; }
  bool has_selection() const { return !selection_.empty(); }

  void select(const CellRect& area);
  // A bounded board, or every cell on the plane.
  void select_all();
  // To the bounds of its cells. With none, it stays.
  void shrink();
  // False if there was none.
  bool drop();
  bool escape(Escape kind) override { return kind == Escape::Selection && drop(); }

  // These do nothing without a selection. A turn that would leave the board throws an Error.
  void delete_cells();
  void fill_at_random(std::uint8_t state);
  void transform(Transform transform);
  void nudge(CellPoint by);
  void clear_outside();
  // A generation for the cells in it, as if they were alone; it grows to hold them. Or the same for
  // all the others. The board's generation stays. They throw an Error under a rule with B0.
  void advance_inside();
  void advance_outside();
  // The answer is world_of_selection().
  Sequence copy(std::function<void(World)> answer);
  Sequence cut(std::function<void(World)> answer);

  // A drag from inside the selection moves its cells, and any other selects.
  void press(CellPoint cell);
  void drag(CellPoint to, bool straight);
  bool is_moving_cells() const { return drag_ && drag_->moved && drag_->lifted; }
  // For a move: its request, and how it should look until then.
  std::optional<std::pair<Sequence, Edit>> release();
  void discard();

  // Fits the selection to the board in the Runner's frame, and has its cells counted.
  void update(double now_seconds) override;
  // The selection, or the one that is being dragged out.
  CellRect shown_area() const;
  // Of that, a moment ago. Nothing until they are counted, or if they are too many to go on
  // counting.
  std::optional<BigCount> population() const;
  void draw(Overlay& overlay, const Camera& camera) const;

 private:
  struct Drag {
    CellPoint from;
    CellPoint to;
    bool moved = false;
    std::shared_ptr<Pattern> lifted;  // Set for a move. Its cells arrive a moment later.
  };

  struct Count {
    CellRect area;
    std::uint64_t revision = 0;
    std::optional<BigCount> population;
  };
  void count_cells();

  Runner& runner_;
  BoardChanges& board_;
  Selection selection_;
  std::optional<Drag> drag_;
  HeldCells held_{runner_, board_, selection_};
  std::optional<Count> count_;
  Sequence count_request_ = 0;
};

}  // namespace petri
