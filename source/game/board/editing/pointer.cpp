#include "game/board/editing/pointer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/failure.h"

namespace petri {

std::optional<CellPoint> Pointer::cell() const {
  const std::optional<CellPoint> pointed = cursor_ ? cursor_ : mouse_cell();
  return pointed ? camera().topology().fold(*pointed) : std::nullopt;
}

PixelPoint Pointer::focus() const {
  if (!cursor_) return mouse_.value_or(camera().area().centre());
  const std::vector<PixelRect> shown = outlines_of(CellRect::at(*cursor_, {1, 1}), camera());
  return shown.empty() ? camera().area().centre() : shown.front().centre();
}

void Pointer::handle(const PointerMoved& event) {
  if (panning_ && mouse_) navigator_.pan(event.pixel - *mouse_);
  // A nudge of the mouse must not spoil a gesture that is being made with the keys.
  if (mouse_ != event.pixel && key_.empty()) cursor_.reset();
  mouse_ = event.pixel;
  straight_ = event.shift;
  drag_to_mouse();
}

void Pointer::handle(const ButtonPressed& event) {
  // A second press of the same button means that its release was lost.
  if (button_ == event.button) release();
  mouse_ = event.pixel;
  if (event.button == Button::Middle ||
      (gestures_.leaves_press_to_view() && !gestures_.is_open())) {
    panning_ = event.button;
    return;
  }
  // Beside a torus are more of its own cells, which must not be drawn on unseen.
  const bool wraps = camera().topology().is_plain_torus();
  const PixelRect drawable = wraps ? camera().board_pixels() : camera().area();
  if (gestures_.is_open() || !drawable.contains(event.pixel)) return;
  cursor_.reset();
  straight_ = false;
  gestures_.press(camera().cell_at(event.pixel), event.button == Button::Right);
  button_ = event.button;
}

void Pointer::handle(const ButtonReleased& event) {
  if (event.button == panning_) panning_.reset();
  if (event.button != button_) return;
  if (std::exchange(mouse_, event.pixel) != event.pixel) drag_to_mouse();
  release();
}

void Pointer::handle(const WheelTurned& event) {
  constexpr double max_notches = 100;
  wheel_notches_ += std::clamp(event.notches, -max_notches, max_notches);
  const double whole = std::trunc(wheel_notches_);
  wheel_notches_ -= whole;
  navigator_.zoom_by(static_cast<int>(whole), event.pixel);
}

void Pointer::handle(const PointerLeft&) {
  if (!is_dragging()) mouse_.reset();
}

void Pointer::handle(const FocusLost&) {
  arrows_.release_all();
  panning_.reset();
  release();
}

void Pointer::handle(const KeyReleased& event) {
  arrows_.release(event.key);
  if (!key_.empty() && event.key == key_) release();
}

void Pointer::move_cursor(PixelPoint by) {
  if (button_) return;
  const CellRect seen = camera().visible_cells();
  const Topology& topology = camera().topology();
  if (cursor_ && topology.is_plain_torus() && !gestures_.is_open()) {
    // Of the cursor's places round the torus, take the one in view.
    cursor_ = seen.corner() + CellPoint{floor_mod(cursor_->x - seen.x, topology.size.width),
                                        floor_mod(cursor_->y - seen.y, topology.size.height)};
  }
  if (!cursor_ || (!gestures_.is_open() && !seen.contains(*cursor_))) {
    cursor_ = mouse_cell().value_or(camera().centre());
    by = {};
  }
  const CellRect limits = topology.is_plain_torus() ? CellRect::everything() : topology.rect();
  const auto moved = [&](std::int64_t from, int texels, std::int64_t first, std::int64_t end) {
    __extension__ using Wide = __int128;
    const Wide to = from + Wide{texels} * (Wide{1} << camera().zoom().shrink);
    return static_cast<std::int64_t>(std::clamp<Wide>(to, first, end - 1));
  };
  cursor_ = {moved(cursor_->x, by.x, limits.x, limits.right()),
             moved(cursor_->y, by.y, limits.y, limits.bottom())};
  navigator_.reveal(*cursor_);
  gestures_.drag(*cursor_, false);
}

void Pointer::hold_cursor_key(const std::string& key, PixelPoint by, double now_seconds) {
  move_cursor(by);
  if (!key.empty()) arrows_.press(key, by, now_seconds);
}

void Pointer::press_at_cursor(const std::string& key) {
  if (!cursor_ || gestures_.is_open()) return;
  gestures_.press(*cursor_);
  key_ = key;
  if (key.empty()) release();
}

bool Pointer::hide_cursor() {
  return std::exchange(cursor_, std::nullopt).has_value();
}

void Pointer::leave_gesture() {
  if (gestures_.is_pouring()) failure_of([this] { release(); });
  discard_gesture();
}

bool Pointer::discard_gesture() {
  if (panning_ && panning_ != Button::Middle) {
    panning_.reset();
    return true;
  }
  if (!gestures_.is_open()) return false;
  gestures_.discard();
  release();
  return true;
}

void Pointer::take_over(const Pointer& other, bool takes_cursor) {
  mouse_ = other.mouse_;
  if (takes_cursor) cursor_ = other.cursor_;
}

void Pointer::update(double now_seconds) {
  if (!cursor_) arrows_.release_all();
  if (const PixelPoint by = arrows_.take_move(now_seconds); by != PixelPoint{}) move_cursor(by);
  // The view may have moved under a mouse that has not.
  if (gestures_.is_pouring()) drag_to_mouse();
  gestures_.aim(cursor_ ? cursor_ : mouse_cell());
  // A gesture cannot go on across a change of board, under which its cells would shift.
  if (topology_ == camera().topology()) return;
  topology_ = camera().topology();
  if (cursor_) cursor_ = topology_.fold(*cursor_);
  release();
}

void Pointer::draw(Overlay& overlay, bool is_for_thumbs) const {
  constexpr int min_cursor_px = 7;
  if (cursor_)
    overlay.cursor = outlines_of(CellRect::at(*cursor_, {1, 1}), camera(), min_cursor_px);
  std::optional<CellPoint> hover = cursor_ ? cursor_ : mouse_cell();
  if (!hover && is_for_thumbs && gestures_.holds_unused_stamp()) hover = camera().centre();
  gestures_.draw(overlay, hover);
}

std::optional<CellPoint> Pointer::mouse_cell() const {
  if (!mouse_ || !camera().board_pixels().contains(*mouse_)) return std::nullopt;
  return camera().cell_at(*mouse_);
}

void Pointer::drag_to_mouse() {
  if (button_ && mouse_) {
    gestures_.drag(camera().cell_at(*mouse_), straight_, camera().visible_cells());
  }
}

void Pointer::release() {
  button_.reset();
  key_.clear();
  gestures_.release();
}

}  // namespace petri
