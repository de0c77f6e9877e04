#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "editor/overlay.h"
#include "editor/selection.h"
#include "game/editing/board_changes.h"

namespace petri {

// The cells and their rule alone, from 0,0 or as near to it as the coordinate range allows.
World lifted_off(const World& world);

// The selection, the gestures that make and move it, and what can be done to its cells.
class Selector {
 public:
  Selector(Runner& runner, BoardChanges& board) : runner_(runner), board_(board) {}

  const Selection& selection() const { return selection_; }
  bool has_selection() const { return !selection_.empty(); }

  void select(const CellRect& area);
  // A bounded board, or every cell on the plane.
  void select_all();
  // False if there was none.
  bool drop();

  // These do nothing without a selection. A turn that would leave the board throws an Error.
  void delete_cells();
  void fill_at_random(std::uint8_t state);
  void transform(Transform transform);
  // The answer has the cells at their places, the board's rule and generation, and no edges.
  Sequence copy(std::function<void(World)> answer);
  Sequence cut(std::function<void(World)> answer);

  // A drag from inside the selection moves its cells, and any other selects.
  void press(CellPoint cell);
  void drag(CellPoint to, bool straight);
  // For a move: its request, and how it should look until then.
  std::optional<std::pair<Sequence, Edit>> release();
  void discard();

  // Fits the selection to the board in the Runner's frame.
  void update() { select(selection_.area()); }
  void draw(Overlay& overlay, const Camera& camera) const;

 private:
  struct Drag {
    CellPoint from;
    CellPoint to;
    bool moved = false;
    std::shared_ptr<Pattern> lifted;  // Set for a move. Its cells arrive a moment later.
  };

  // A turned rectangle of hexagons is none, so the selection closes round the cells and may take in
  // others. This lets further turns leave those where they are.
  struct Turn {
    CellRect area;
    CellPoint pivot;
    Pattern cells;
    Pattern beneath;
  };

  void transform_as_hexagons(Transform transform);
  CellPoint offset_in_range(CellPoint by) const;

  Runner& runner_;
  BoardChanges& board_;
  Selection selection_;
  std::optional<Drag> drag_;
  std::shared_ptr<Turn> turn_;  // Only the simulation thread looks inside.
};

}  // namespace petri
