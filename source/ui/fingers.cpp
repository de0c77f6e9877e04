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

bool is_for_controls(FingerClaim claim) {
  return claim == FingerClaim::Control || claim == FingerClaim::Draggable;
}

}  // namespace

bool Fingers::began_on_control() const {
  return is_for_controls(first_.claim);
}

PixelPoint Fingers::middle() const {
  const PixelPoint a = fingers_.begin()->second;
  const PixelPoint b = fingers_.rbegin()->second;
  return {(a.x + b.x) / 2, (a.y + b.y) / 2};
}

double Fingers::spread_px() const {
  return std::max(1.0, distance_between(fingers_.begin()->second, fingers_.rbegin()->second));
}

Fingers::Actions Fingers::down(std::int64_t finger, const Landing& landing) {
  // If it is down already, its lifting was lost.
  Actions actions = fingers_.contains(finger) ? cancel() : Actions();
  if (any()) return second_down(finger, landing);
  fingers_[finger] = landing.pixel;
  first_ = landing;
  mode_ = landing.claim == FingerClaim::Board ? Mode::Drawing : Mode::Undecided;
  awaits_long_press_ = may_tap_ = began_on_control() && !landing.stops_coasting;
  if (mode_ == Mode::Drawing) actions.push_back({FingerAction::StartStroke, landing.pixel});
  if (began_on_control()) actions.push_back({FingerAction::Point, landing.pixel});
  return actions;
}

Fingers::Actions Fingers::second_down(std::int64_t finger, const Landing& landing) {
  const bool is_for_board = !began_on_control() || mode_ == Mode::Viewing ||
                            (mode_ == Mode::Undecided && !is_for_controls(landing.claim));
  if (fingers_.size() >= 2 || !is_for_board) return {};
  fingers_[finger] = landing.pixel;
  first_spread_px_ = spread_px();
  Actions actions{{FingerAction::Leave}, {FingerAction::Grip, middle()}};
  // Two fingers never land at once, so what the first has drawn was not meant.
  if (std::exchange(mode_, Mode::Viewing) == Mode::Drawing)
    actions.insert(actions.begin(), {FingerAction::DiscardStroke});
  return actions;
}

Fingers::Actions Fingers::moved(std::int64_t finger, PixelPoint pixel) {
  if (!fingers_.contains(finger)) return {};
  const PixelPoint before = std::exchange(fingers_[finger], pixel);
  switch (mode_) {
    case Mode::Undecided:
      return decide(pixel);
    case Mode::Dragging:
      return {{FingerAction::Point, pixel}};
    case Mode::Scrolling:
      return {{FingerAction::Scroll, pixel - before}};
    case Mode::Drawing:
      return {{FingerAction::DrawTo, pixel}};
    case Mode::Viewing:
      break;
  }
  if (fingers_.size() < 2) return {};
  // Fingers that only mean to pan do not keep their distance exactly.
  const bool pinches = std::abs(spread_px() - first_spread_px_) > first_.slack_px;
  return {{FingerAction::MoveGrip, middle(), pinches ? spread_px() / first_spread_px_ : 1}};
}

Fingers::Actions Fingers::decide(PixelPoint pixel) {
  if (distance_between(pixel, first_.pixel) <= first_.slack_px) return {};
  if (!began_on_control()) {
    mode_ = Mode::Drawing;
    return {{FingerAction::StartStroke, first_.pixel}, {FingerAction::DrawTo, pixel}};
  }
  // A thumb's swipe up a list often sets out at a slant, so a slider takes only a level one.
  const PixelPoint way = pixel - first_.pixel;
  const bool is_level = 2 * std::abs(way.x) > 3 * std::abs(way.y);
  if (first_.claim == FingerClaim::Draggable && (is_level || !first_.can_scroll)) {
    mode_ = Mode::Dragging;
    return {{FingerAction::Press, first_.pixel, 1}, {FingerAction::Point, pixel}};
  }
  mode_ = Mode::Scrolling;
  return {{FingerAction::Scroll, way}};
}

Fingers::Actions Fingers::up(std::int64_t finger, double now_seconds) {
  const auto lifted = fingers_.extract(finger);
  if (lifted.empty()) return {};
  if (mode_ == Mode::Drawing)
    return {{FingerAction::EndStroke, lifted.mapped()}, {FingerAction::Leave}};
  if (mode_ == Mode::Dragging) return {{FingerAction::Release}, {FingerAction::Leave}};
  if (mode_ == Mode::Undecided && may_tap_) return tap(now_seconds);
  return {{FingerAction::Leave}};
}

Fingers::Actions Fingers::tap(double now_seconds) {
  constexpr double double_tap_seconds = 0.4;
  const std::optional<double> last_seconds = std::exchange(last_tap_seconds_, now_seconds);
  const bool is_soon = last_seconds && now_seconds - *last_seconds < double_tap_seconds;
  const bool is_near =
      distance_between(std::exchange(last_tap_, first_.pixel), first_.pixel) <= 2 * first_.slack_px;
  return {{FingerAction::Press, first_.pixel, is_soon && is_near ? 2.0 : 1.0},
          {FingerAction::Release},
          {FingerAction::Leave}};
}

Fingers::Actions Fingers::cancel() {
  if (!any()) return {};
  fingers_.clear();
  return {{mode_ == Mode::Drawing ? FingerAction::DiscardStroke : FingerAction::LetGo},
          {FingerAction::Leave}};
}

std::optional<double> Fingers::long_press_seconds() const {
  constexpr double resting_seconds = 0.5;
  if (!any() || mode_ != Mode::Undecided || !awaits_long_press_) return std::nullopt;
  return first_.seconds + resting_seconds;
}

void Fingers::note_long_press(bool has_named) {
  awaits_long_press_ = false;
  may_tap_ = !has_named;
}

}  // namespace petri
