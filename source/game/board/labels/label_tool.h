#pragma once

#include <optional>
#include <string>

#include "editor/overlay.h"
#include "game/board/labels/board_labels.h"
#include "game/board/labels/label_layout.h"
#include "game/host.h"
#include "game/toolbox.h"

namespace petri {

// A label whose text is being typed.
struct LabelDraft {
  CellPoint cell;
  double zoom = 1;
  std::optional<Label> label;  // Nothing while it is not on the board.
};

// What the pointer does with Tool::Label. A click places a label or edits one, in Panel::Label. A
// drag moves one, and the right button deletes it.
class LabelTool {
 public:
  LabelTool(BoardLabels& labels, const Camera& camera, Runner& runner, const Toolbox& toolbox,
            Host& host)
      : labels_(labels), camera_(camera), runner_(runner), toolbox_(toolbox), host_(host) {}

  // See Gestures for these.
  bool is_open() const { return hold_.has_value(); }
  void press(CellPoint cell, bool erases);
  void drag(CellPoint to);
  void release();
  void discard() { hold_.reset(); }
  void aim(std::optional<CellPoint> hover) { hover_ = hover; }
  void draw(Overlay& overlay) const;

  void put_away() { host_.set_open(Panel::Label, false); }

  // The one that was last clicked, or else a new one in the middle of the view.
  LabelDraft draft() const;
  // Puts the text on the board. With none, the label is deleted.
  void write(LabelDraft& draft, const std::string& text);

  // With the label that is being dragged where it now is.
  ShownAnnotations shown() const;

 private:
  struct Hold {
    CellPoint from;
    CellPoint to;
    std::optional<Label> label;
    bool erases = false;
    bool is_drag = false;
  };

  AnnotationView view() const;
  ShownAnnotations laid_out() const;
  // One of `shown`, or null.
  ShownLabel* label_at(CellPoint cell, ShownAnnotations& shown) const;
  // By more than a hand shakes in a click.
  bool are_apart(CellPoint a, CellPoint b) const;
  CellPoint on_board(CellPoint cell) const;

  BoardLabels& labels_;
  const Camera& camera_;
  Runner& runner_;
  const Toolbox& toolbox_;
  Host& host_;
  std::optional<Hold> hold_;
  std::optional<CellPoint> hover_;
  std::optional<LabelDraft> draft_;
  CellPoint clicked_;  // To open that.
};

}  // namespace petri
