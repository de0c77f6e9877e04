#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "editor/input_recorder.h"
#include "game/board/editing/pour_gesture.h"
#include "game/board/editing/selector.h"
#include "game/board/editing/stamp_path.h"
#include "game/board/editing/state_picker.h"
#include "game/board/labels/label_tool.h"
#include "game/toolbox.h"

namespace petri {

// Carries one gesture at a time from press to board. It is on the overlay until a frame shows it.
class Gestures : public Part {
 public:
  Gestures(Runner& runner, BoardChanges& board, const Camera& camera, const Toolbox& toolbox,
           const Settings& settings, Selector& selector, StatePicker& states, StampPath& stamp_path,
           LabelTool& label_tool)
      : runner_(runner),
        board_(board),
        camera_(camera),
        toolbox_(toolbox),
        settings_(settings),
        selector_(selector),
        states_(states),
        stamp_path_(stamp_path),
        label_tool_(label_tool) {}

  bool is_open() const { return recorder_ || pour_ || selecting_ || label_tool_.is_open(); }
  // Whether a stamp is in hand that has not been used as it now is.
  bool holds_unused_stamp() const {
    return toolbox_.holds_stamp() && toolbox_.stamp_revision() != used_stamp_revision_;
  }
  bool is_pouring() const { return pour_.has_value(); }
  // Whether a press is to move the view, and not to open a gesture.
  bool leaves_press_to_view() const {
    return toolbox_.tool() == Tool::Hand && !states_.awaits_click();
  }

  // With the tool in hand, or with an eraser that is as wide.
  void press(CellPoint cell, bool erases = false);
  // Nothing is drawn outside `within`.
  void drag(CellPoint to, bool straight, const CellRect& within = CellRect::everything());
  void release();
  void discard();

  void update(double now_seconds) override;
  // For these two, `hover` is the cell that a press would start at.
  void aim(std::optional<CellPoint> hover);
  void draw(Overlay& overlay, std::optional<CellPoint> hover) const;

 private:
  void slow_play();
  void release_pour();
  void draw_tool_at(Overlay& overlay, CellPoint cell) const;

  Runner& runner_;
  BoardChanges& board_;
  const Camera& camera_;
  const Toolbox& toolbox_;
  const Settings& settings_;
  Selector& selector_;
  StatePicker& states_;
  StampPath& stamp_path_;
  LabelTool& label_tool_;
  std::optional<InputRecorder> recorder_;
  std::optional<PourGesture> pour_;
  bool selecting_ = false;
  int used_stamp_revision_ = 0;
  std::vector<std::pair<Sequence, Edit>> unseen_;
};

}  // namespace petri
