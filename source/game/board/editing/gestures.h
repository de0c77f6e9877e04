#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "editor/input_recorder.h"
#include "game/board/editing/selector.h"
#include "game/board/editing/stamp_path.h"
#include "game/board/editing/state_picker.h"
#include "game/toolbox.h"

namespace petri {

// Carries one gesture at a time from press to board. It is on the overlay until a frame shows it.
class Gestures : public Part {
 public:
  Gestures(Runner& runner, BoardChanges& board, const Camera& camera, const Toolbox& toolbox,
           Selector& selector, StatePicker& states)
      : runner_(runner),
        board_(board),
        camera_(camera),
        toolbox_(toolbox),
        selector_(selector),
        states_(states) {}

  bool is_open() const { return recorder_ || selecting_; }

  void press(CellPoint cell, Tool tool);
  // Nothing is drawn outside `within`.
  void drag(CellPoint to, bool straight, const CellRect& within = CellRect::everything());
  void release();
  void discard();

  void update(double now_seconds) override;
  // `hover` is the cell that a press would start at.
  void draw(Overlay& overlay, std::optional<CellPoint> hover) const;

 private:
  void draw_stamp_path(Overlay& overlay, CellPoint cell) const;
  void draw_tool_at(Overlay& overlay, CellPoint cell) const;

  Runner& runner_;
  BoardChanges& board_;
  const Camera& camera_;
  const Toolbox& toolbox_;
  Selector& selector_;
  StatePicker& states_;
  std::optional<InputRecorder> recorder_;
  bool selecting_ = false;
  mutable StampPath stamp_path_;  // A cache.
  std::vector<std::pair<Sequence, Edit>> unseen_;
};

}  // namespace petri
