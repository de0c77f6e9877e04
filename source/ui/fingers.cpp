#include "ui/fingers.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace petri {
namespace {

using FingerAction = Fingers::Action::Kind;

double distance_between(PixelPoint a, PixelPoint b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

PixelPoint middle_of(PixelPoint a, PixelPoint b) {
  return {(a.x + b.x) / 2, (a.y + b.y) / 2};
}

}  // namespace

Fingers::Actions Fingers::down(std::int64_t finger, PixelPoint pixel, bool is_on_control,
                               int slack_px) {
  // If it is down already, its lifting was lost.
  if (fingers_.contains(finger)) fingers_.clear();
  if (fingers_.size() >= 2 || (!fingers_.empty() && began_on_control_)) return {};
  fingers_[finger] = pixel;
  if (fingers_.size() == 2) {
    // Two fingers never land at once, so what the first has drawn was not meant.
    if (std::exchange(mode_, Mode::Viewing) != Mode::Pressing) return {};
    return {{FingerAction::Discard}, {FingerAction::Leave}};
  }
  start_ = pixel;
  slack_px_ = slack_px;
  began_on_control_ = is_on_control;
  mode_ = is_on_control ? Mode::Undecided : Mode::Pressing;
  if (is_on_control) return {{FingerAction::Point, pixel}};
  return {{FingerAction::Point, pixel}, {FingerAction::Press, pixel, 1}};
}

Fingers::Actions Fingers::moved(std::int64_t finger, PixelPoint pixel) {
  if (!fingers_.contains(finger)) return {};
  const PixelPoint before = std::exchange(fingers_[finger], pixel);
  switch (mode_) {
    case Mode::Pressing:
      return {{FingerAction::Point, pixel}};
    case Mode::Scrolling:
      return {{FingerAction::Scroll, pixel - before}};
    case Mode::Undecided: {
      const PixelPoint way = pixel - start_;
      if (distance_between(pixel, start_) <= slack_px_) return {};
      // Lists run down, and sliders across.
      mode_ = std::abs(way.y) > std::abs(way.x) ? Mode::Scrolling : Mode::Pressing;
      if (mode_ == Mode::Scrolling) return {{FingerAction::Scroll, way}};
      return {{FingerAction::Press, start_, 1}, {FingerAction::Point, pixel}};
    }
    case Mode::Viewing:
      break;
  }
  if (fingers_.size() < 2) return {};
  const PixelPoint other =
      (fingers_.begin()->first == finger ? fingers_.rbegin()->second : fingers_.begin()->second);
  const double growth = std::max(1.0, distance_between(pixel, other)) /
                        std::max(1.0, distance_between(before, other));
  return {{FingerAction::Pan, middle_of(pixel, other) - middle_of(before, other)},
          {FingerAction::Zoom, middle_of(pixel, other), std::log2(growth)}};
}

Fingers::Actions Fingers::up(std::int64_t finger, double now_seconds) {
  constexpr double double_tap_seconds = 0.4;
  if (fingers_.erase(finger) == 0 || mode_ == Mode::Viewing) return {};
  if (mode_ == Mode::Scrolling) return {{FingerAction::Leave}};
  if (mode_ == Mode::Pressing) return {{FingerAction::Release}, {FingerAction::Leave}};
  const bool is_soon =
      now_seconds - std::exchange(last_tap_seconds_, now_seconds) < double_tap_seconds;
  const bool is_near = distance_between(std::exchange(last_tap_, start_), start_) <= 2 * slack_px_;
  return {{FingerAction::Press, start_, is_soon && is_near ? 2.0 : 1.0},
          {FingerAction::Release},
          {FingerAction::Leave}};
}

}  // namespace petri
