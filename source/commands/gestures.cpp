#include "commands/gestures.h"

#include <algorithm>

namespace petri {
namespace {

// What a paused click of the pencil does: a live cell is erased, and a dead one is drawn.
Edit toggling_click(Document& document, CellPoint cell, const Pattern& marks) {
  const bool alive = !copy_across_seams(document.engine(), CellRect::at(cell, {1, 1})).empty();
  return alive ? Edit{.erased = marks} : Edit{.added = marks};
}

void draw_symmetry_axes(Overlay& overlay, const ToolSettings& settings, const Camera& camera) {
  const CellRect seen = camera.visible_cells();
  const CellPoint centre = settings.symmetry_centre;
  if (settings.symmetry == Symmetry::None) return;
  if (settings.symmetry != Symmetry::TopBottom) {
    for (const PixelRect axis : outlines_of({centre.x, seen.y, 1, seen.height}, camera)) {
      overlay.symmetry_axes.push_back({axis.centre().x, axis.y, 1, axis.height});
    }
  }
  if (settings.symmetry != Symmetry::LeftRight) {
    for (const PixelRect axis : outlines_of({seen.x, centre.y, seen.width, 1}, camera)) {
      overlay.symmetry_axes.push_back({axis.x, axis.centre().y, axis.width, 1});
    }
  }
}

}  // namespace

void Gestures::press(CellPoint cell, Tool tool) {
  discard();
  if (tool == Tool::Select) {
    selecting_ = true;
    selector_.press(cell);
    return;
  }
  ToolSettings settings = toolbox_.settings();
  settings.tool = tool;
  const std::uint64_t seed = tool == Tool::Spray ? board_.fresh_soup().seed() : 0;
  recorder_.emplace(std::move(settings), cell, camera_, seed);
}

void Gestures::drag(CellPoint to, bool straight, const CellRect& within) {
  const CellPoint inside{std::clamp(to.x, within.x, within.right() - 1),
                         std::clamp(to.y, within.y, within.bottom() - 1)};
  if (selecting_) selector_.drag(inside, straight);
  if (!recorder_) return;
  const Tool tool = recorder_->tool();
  const bool needs_an_end = tool == Tool::Line || tool == Tool::Rectangle || tool == Tool::Stamp;
  recorder_->drag(needs_an_end || straight ? inside : to, camera_, straight, within);
}

void Gestures::release() {
  if (std::exchange(selecting_, false)) {
    if (auto move = selector_.release()) unseen_.push_back(std::move(*move));
  }
  const std::optional<InputRecorder> done = std::exchange(recorder_, std::nullopt);
  if (!done || done->edit().empty()) return;
  const Edit& edit = done->edit();
  if (done->is_single_click() && !runner_.playing()) {
    const auto click = [cell = done->start(), marks = edit.added](Document& document) {
      return toggling_click(document, cell, marks);
    };
    unseen_.emplace_back(board_.edit_with(click), edit);
  } else {
    unseen_.emplace_back(board_.edit(edit), edit);
  }
}

void Gestures::discard() {
  recorder_.reset();
  selecting_ = false;
  selector_.discard();
}

void Gestures::update() {
  std::erase_if(unseen_, [&](const auto& sent) { return sent.first <= runner_.frame().sequence; });
}

void Gestures::draw(Overlay& overlay, std::optional<CellPoint> hover) const {
  for (const auto& [request, edit] : unseen_) overlay.add(edit, camera_);
  selector_.draw(overlay, camera_);
  draw_symmetry_axes(overlay, toolbox_.settings(), camera_);
  if (recorder_) overlay.add(recorder_->edit(), camera_);
  if (hover) draw_tool_at(overlay, *hover);
}

void Gestures::draw_tool_at(Overlay& overlay, CellPoint cell) const {
  ToolSettings settings = toolbox_.settings();
  if (recorder_) settings.tool = recorder_->tool();
  const Zoom zoom = camera_.zoom();
  if (settings.tool != Tool::Glider && settings.tool != Tool::Stamp) {
    const int size = brush_size_texels(settings, zoom);
    for (const PixelRect texel : outlines_of(CellRect::at(cell, {1, 1}), camera_)) {
      const int inset = size / 2 * zoom.pixels;
      overlay.pointer.push_back(
          {texel.x - inset, texel.y - inset, size * zoom.pixels, size * zoom.pixels});
    }
    return;
  }
  if (!is_open()) {
    const Edit ghost = settings.stamped_at(cell);
    overlay.add(ghost.added.empty() ? ghost.toggled : ghost.added, Ink::Ghost, camera_);
  }
  constexpr int min_stamp_outline_px = 11;
  if (settings.tool == Tool::Stamp || zoom.pixels == 1) {
    const CellRect bounds =
        settings.tool == Tool::Stamp ? settings.stamp.cells.bounds() : CellRect::centred({3, 3});
    overlay.stamp = outlines_of(bounds.translated(cell), camera_, min_stamp_outline_px);
  }
}

}  // namespace petri
