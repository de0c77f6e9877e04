#include "game/board/editing/gestures.h"

#include <algorithm>
#include <cstdint>

#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri {
namespace {

// What a paused click of the pencil does: a cell that is already so is erased, and any other is
// drawn.
Edit toggling_click(Document& document, CellPoint cell, const Pattern& marks) {
  const Pattern there = copy_across_seams(document.engine(), CellRect::at(cell, {1, 1}));
  return there.max_state() == marks.max_state() ? Edit{.erased = marks} : Edit{.added = marks};
}

// The right button erases as widely as the tool in hand draws.
ToolSettings held_as(Tool tool, ToolSettings settings, Zoom zoom) {
  if (tool != settings.tool) settings.brush_size = brush_size_texels(settings, zoom);
  settings.tool = tool;
  return settings;
}

void draw_symmetry_axes(Overlay& overlay, const ToolSettings& settings, const Camera& camera) {
  const CellRect seen = camera.visible_cells();
  const CellPoint centre = settings.symmetry_centre;
  if (settings.symmetry == Symmetry::None) return;
  if (settings.symmetry != Symmetry::TopBottom) {
    for (const PixelRect axis : outlines_of({centre.x, seen.y, 1, seen.height}, camera)) {
      const int slant = camera.slant_at(camera.pixel_of(centre).y + camera.zoom().pixels / 2);
      overlay.symmetry_axes.push_back({axis.centre().x + slant, axis.y, 1, axis.height});
    }
  }
  if (settings.symmetry != Symmetry::LeftRight) {
    for (const PixelRect axis : outlines_of({seen.x, centre.y, seen.width, 1}, camera)) {
      overlay.symmetry_axes.push_back({axis.x, axis.centre().y, axis.width, 1});
    }
  }
}

}  // namespace

void Gestures::press(CellPoint cell, bool erases) {
  discard();
  if (states_.awaits_click()) return states_.pick(cell);
  if (leaves_press_to_view()) return;
  if (toolbox_.tool() == Tool::Label) return label_tool_.press(cell, erases);
  used_stamp_revision_ = toolbox_.stamp_revision();
  const Tool tool = erases ? Tool::Eraser : toolbox_.tool();
  if (tool == Tool::Select) {
    selecting_ = true;
    selector_.press(cell);
    return;
  }
  ToolSettings settings = held_as(tool, toolbox_.settings(), camera_.zoom());
  if (toolbox_.tool() == Tool::Pour) {
    pour_.emplace(board_, camera_, std::move(settings), cell);
    return;
  }
  const std::uint64_t seed = tool == Tool::Spray ? board_.fresh_soup().seed() : 0;
  recorder_.emplace(std::move(settings), cell, camera_, seed);
}

void Gestures::drag(CellPoint to, bool straight, const CellRect& within) {
  const CellPoint inside{std::clamp(to.x, within.x, within.right() - 1),
                         std::clamp(to.y, within.y, within.bottom() - 1)};
  if (selecting_) selector_.drag(inside, straight);
  if (pour_) pour_->drag(inside);
  label_tool_.drag(inside);
  if (!recorder_) return;
  const Tool tool = recorder_->tool();
  const bool needs_an_end = is_shape(tool) || tool == Tool::Stamp;
  recorder_->drag(needs_an_end || straight ? inside : to, camera_, straight, within);
}

void Gestures::slow_play() {
  if (settings_.slow_after_drawing) runner_.slow_after_next_change();
}

// It ends even if its last move fails.
void Gestures::release_pour() {
  std::optional<PourGesture> done = std::exchange(pour_, std::nullopt);
  if (!done) return;
  PourGesture& pour = *done;
  const std::optional<Failure> failure = failure_of([&] { pour.send(); });
  slow_play();
  unseen_.emplace_back(board_.end_pour(), pour.waiting());
  if (failure) failure->raise();
}

void Gestures::release() {
  release_pour();
  label_tool_.release();
  if (std::exchange(selecting_, false)) {
    if (selector_.is_moving_cells()) slow_play();
    if (auto move = selector_.release()) unseen_.push_back(std::move(*move));
  }
  const std::optional<InputRecorder> done = std::exchange(recorder_, std::nullopt);
  if (!done || done->edit().empty()) return;
  const Edit& edit = done->edit();
  slow_play();
  if (done->is_single_click() && !runner_.playing()) {
    const auto click = [cell = done->start(), marks = edit.added](Document& document,
                                                                  const Checkpoint&) {
      return toggling_click(document, cell, marks);
    };
    unseen_.emplace_back(board_.edit_with(click), edit);
  } else {
    unseen_.emplace_back(board_.edit(edit), edit);
  }
}

void Gestures::discard() {
  recorder_.reset();
  if (pour_) board_.discard_pour();
  pour_.reset();
  selecting_ = false;
  selector_.discard();
  label_tool_.discard();
}

void Gestures::update(double /*now_seconds*/) {
  std::erase_if(unseen_, [&](const auto& sent) { return sent.first <= runner_.frame().sequence; });
  if (!pour_) return;
  pour_->take_frame(runner_.frame());
  pour_->send();
}

void Gestures::draw(Overlay& overlay, std::optional<CellPoint> hover) const {
  for (const auto& [request, edit] : unseen_) overlay.add(edit, camera_);
  selector_.draw(overlay, camera_);
  draw_symmetry_axes(overlay, toolbox_.settings(), camera_);
  if (recorder_) overlay.add(recorder_->edit(), camera_);
  if (pour_) overlay.add(pour_->waiting(), camera_);
  if (toolbox_.tool() == Tool::Label) return label_tool_.draw(overlay);
  if (hover && (is_open() || !leaves_press_to_view())) draw_tool_at(overlay, *hover);
}

void Gestures::aim(std::optional<CellPoint> hover) {
  const bool may_stamp = !is_open() || (recorder_ && recorder_->tool() == Tool::Stamp);
  stamp_path_.aim(toolbox_.settings(), may_stamp ? hover : std::nullopt);
  label_tool_.aim(hover);
}

void Gestures::draw_tool_at(Overlay& overlay, CellPoint cell) const {
  const Zoom zoom = camera_.zoom();
  const ToolSettings settings =
      pour_ ? pour_->settings()
            : held_as(recorder_ ? recorder_->tool() : toolbox_.tool(), toolbox_.settings(), zoom);
  if (settings.tool != Tool::Glider && settings.tool != Tool::Stamp) {
    const int size = brush_size_texels(settings, zoom);
    if (size == 1 && camera_.shows_hexagons())
      return overlay.add(picture("1").translated(cell), Ink::Path, camera_);
    for (const PixelRect texel : outlines_of(CellRect::at(cell, {1, 1}), camera_)) {
      const int inset = size / 2 * zoom.parts() / Zoom::parts_of_pixel;
      const int side = size * zoom.parts() / Zoom::parts_of_pixel;
      overlay.pointer.push_back({texel.x - inset, texel.y - inset, side, side});
    }
    return;
  }
  stamp_path_.draw(overlay);
  if (!is_open()) {
    const Edit ghost = settings.stamped_at(cell);
    overlay.add(ghost.added.empty() ? ghost.toggled : ghost.added, Ink::Ghost, camera_);
  }
  constexpr int min_stamp_outline_px = 11;
  if (settings.tool == Tool::Stamp || zoom.pixels == 1) {
    const CellRect bounds =
        settings.tool == Tool::Stamp ? settings.stamp.cells.bounds() : CellRect::centred({3, 3});
    std::ranges::copy(outlines_of(bounds.translated(cell), camera_, min_stamp_outline_px),
                      std::back_inserter(overlay.stamp));
  }
}

}  // namespace petri
