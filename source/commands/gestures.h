#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "commands/selector.h"
#include "commands/toolbox.h"
#include "editor/input_recorder.h"

namespace petri {

// Carries one gesture at a time from press to board. It is on the overlay until a frame shows it.
class Gestures {
 public:
  Gestures(Runner& runner, BoardChanges& board, const Camera& camera, const Toolbox& toolbox,
           Selector& selector)
      : runner_(runner), board_(board), camera_(camera), toolbox_(toolbox), selector_(selector) {}

  bool is_open() const { return recorder_ || selecting_; }

  void press(CellPoint cell, Tool tool);
  // Nothing is drawn outside `within`.
  void drag(CellPoint to, bool straight, const CellRect& within = CellRect::everything());
  void release();
  void discard();

  void update();
  // `hover` is the cell that a press would start at.
  void draw(Overlay& overlay, std::optional<CellPoint> hover) const;

 private:
  void draw_tool_at(Overlay& overlay, CellPoint cell) const;

  Runner& runner_;
  BoardChanges& board_;
  const Camera& camera_;
  const Toolbox& toolbox_;
  Selector& selector_;
  std::optional<InputRecorder> recorder_;
  bool selecting_ = false;
  std::vector<std::pair<Sequence, Edit>> unseen_;
};

}  // namespace petri
