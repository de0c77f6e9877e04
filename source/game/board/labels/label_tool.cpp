#include "game/board/labels/label_tool.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"

namespace petri {

AnnotationView LabelTool::view() const {
  return {camera_, runner_.frame(), host_.pixels_per_point(), toolbox_.tool() == Tool::Label};
}

ShownAnnotations LabelTool::laid_out() const {
  const bool is_shown = labels_.any() && (labels_.are_shown() || toolbox_.tool() == Tool::Label);
  return is_shown ? lay_out_annotations(labels_.script(), view()) : ShownAnnotations();
}

// Of those that reach the cell, the one whose middle is nearest.
ShownLabel* LabelTool::label_at(CellPoint cell, ShownAnnotations& shown) const {
  const double slack_px = (host_.traits().is_for_thumbs ? 10 : 2) * host_.pixels_per_point();
  const int half_cell_px = camera_.zoom().pixels / 2;
  const PixelPoint corner = camera_.pixel_of(cell);
  const PixelPoint middle{corner.x + half_cell_px, corner.y + half_cell_px};
  ShownLabel* nearest = nullptr;
  double least_px = 0;
  for (ShownLabel& label : shown.labels) {
    const PixelPoint way = middle - label.reach.centre();
    const double outside_px = std::max(std::abs(way.x) - label.reach.width / 2.0,
                                       std::abs(way.y) - label.reach.height / 2.0);
    const double away_px = std::hypot(way.x, way.y);
    if (outside_px > std::max<double>(slack_px, half_cell_px)) continue;
    if (nearest != nullptr && away_px > least_px) continue;
    nearest = &label;
    least_px = away_px;
  }
  return nearest;
}

CellPoint LabelTool::on_board(CellPoint cell) const {
  const Topology& topology = camera_.topology();
  return topology.is_plain_torus() ? topology.fold(cell).value_or(cell) : cell;
}

bool LabelTool::are_apart(CellPoint a, CellPoint b) const {
  constexpr double click_slack_points = 6;
  const CellPoint way = a - b;
  return std::hypot(static_cast<double>(way.x), static_cast<double>(way.y)) * view().zoom() >
         click_slack_points;
}

// A press beside the panel only ends the typing, unless it is the second of a double click.
void LabelTool::press(CellPoint cell, bool erases) {
  if (host_.is_open(Panel::Label)) {
    if (are_apart(cell, clicked_)) put_away();
    return;
  }
  hold_ = {.from = cell, .to = cell, .erases = erases};
  ShownAnnotations shown = laid_out();
  if (const ShownLabel* const pressed = label_at(cell, shown))
    hold_->label = labels_.script().labels[pressed->index];
}

void LabelTool::drag(CellPoint to) {
  if (!hold_ || hold_->erases) return;
  hold_->to = to;
  hold_->is_drag = hold_->is_drag || are_apart(hold_->from, to);
}

void LabelTool::release() {
  const std::optional<Hold> done = std::exchange(hold_, std::nullopt);
  if (!done) return;
  if (done->erases) {
    if (done->label) labels_.remove(*done->label);
  } else if (done->label && done->is_drag) {
    const ScriptPoint& from = done->label->at;
    labels_.move(*done->label, on_board(from.moved(done->to - done->from).cell) - from.cell);
  } else {
    draft_ = {done->label ? done->label->at.cell : on_board(done->to), view().zoom(), done->label};
    clicked_ = done->to;
    host_.set_open(Panel::Label, true);
  }
}

void LabelTool::draw(Overlay& overlay) const {
  constexpr int min_mark_px = 9;
  if (!host_.is_open(Panel::Label) || !draft_ || draft_->label) return;
  overlay.stamp = outlines_of(CellRect::at(draft_->cell, {1, 1}), camera_, min_mark_px);
}

LabelDraft LabelTool::draft() const {
  return draft_.value_or(LabelDraft{on_board(camera_.centre()), view().zoom()});
}

void LabelTool::write(LabelDraft& draft, const std::string& text) {
  if (trimmed(text).empty()) {
    if (const auto label = std::exchange(draft.label, std::nullopt)) labels_.remove(*label);
    return;
  }
  // A label that has variables keeps them, and in any other '#' is only a mark.
  const LabelText typed{std::string(trimmed(text)), draft.label && draft.label->text.has_variables};
  if (draft.label && draft.label->text == typed) return;
  std::optional<Label> changed = draft.label ? labels_.set_text(*draft.label, typed) : std::nullopt;
  draft.label = changed ? std::move(changed) : labels_.add(draft.cell, draft.zoom, typed);
}

ShownAnnotations LabelTool::shown() const {
  ShownAnnotations shown = laid_out();
  const std::optional<CellPoint> pointed = hold_ ? hold_->from : hover_;
  if (toolbox_.tool() != Tool::Label || !pointed) return shown;
  ShownLabel* const label = label_at(*pointed, shown);
  if (label == nullptr) return shown;
  label->is_pointed_at = true;
  if (hold_ && hold_->label && hold_->is_drag)
    label->anchor = label->anchor - (camera_.pixel_of(hold_->from) - camera_.pixel_of(hold_->to));
  return shown;
}

}  // namespace petri
