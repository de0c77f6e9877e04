#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "editor/selection.h"
#include "game/board/editing/board_changes.h"

namespace petri {

// A selection that is nudged, grows, or closes round turned hexagons may come to cover other cells.
// This tells those from its own, so that further such changes leave them as they are. It moves the
// selection with its cells, also through undo and redo.
class HeldCells {
 public:
  HeldCells(Runner& runner, BoardChanges& board, Selection& selection)
      : runner_(runner), board_(board), selection_(selection) {}

  bool is_holding() const { return working_ != nullptr; }
  void let_go();

  // Each takes hold of the selected cells, if any are selected, and makes one edit.
  void transform(Transform transform);
  void nudge(CellPoint by);
  void advance();

  // To the bounds of the held cells. False if `selected` is not what the last change left there.
  bool shrink(const Pattern& selected);
  void follow_undo();

 private:
  struct Hold {
    CellRect area;
    CellPoint pivot;
    Pattern cells;
    Pattern beneath;

    Pattern together() const;
  };
  // Gives the held cells their new area, pivot and cells.
  using Change = std::function<void(Hold&, Document&, const Checkpoint&)>;
  void rework(Change change);
  void take(const Hold& hold);

  Runner& runner_;
  BoardChanges& board_;
  Selection& selection_;
  std::shared_ptr<Hold> working_;          // Only the simulation thread looks inside.
  std::optional<Hold> finished_;           // As the last change left it.
  std::map<std::uint64_t, Hold> earlier_;  // By SaveState::drawing_id.
  std::uint64_t drawing_id_ = 0;
  Sequence last_request_ = 0;
};

}  // namespace petri
