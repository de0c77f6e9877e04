#include "game/board/playback.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"

namespace petri {
namespace {

// These hold the commonest oscillators still. Longer steps double.
constexpr std::array<std::uint64_t, 13> short_steps{1, 2, 3, 4, 5, 6, 8, 12, 15, 30, 60, 120, 256};

}  // namespace

Playback::Playback(Runner& runner, Settings& settings, const BoardSetup& setup, Hooks hooks)
    : runner_(runner), settings_(settings), hooks_(std::move(hooks)) {
  take_pace(setup);
}

void Playback::take_pace(const BoardSetup& setup) {
  speed_ = setup.speed;
  top_speed_ = setup.is_top_speed;
  step_ = setup.step;
  send_pace();
}

void Playback::set_playing(bool playing) {
  if (playing) hooks_.before_playing();
  runner_.set_playing(playing);
}

void Playback::step_back() {
  hooks_.before_moving();
  runner_.step_back(step());
}

void Playback::go_to(const BigCount& generation) {
  hooks_.before_moving();
  runner_.go_to(generation);
}

void Playback::seek_by(double fraction) {
  const auto& [first, last] = runner_.frame().timeline;
  const BigCount& now = runner_.frame().generation;
  const BigCount stride =
      std::abs(fraction) >= 1
          ? last - first
          : BigCount::from_double(std::abs(fraction) * (last - first).to_double()) + 1;
  go_to(std::clamp(fraction < 0 ? now - stride : now + stride, first, last));
}

std::string Playback::speed_label() const {
  if (top_speed_) return "Top speed";
  const int exponent = std::ilogb(speed_);
  if (exponent >= 17 && speed_ == std::ldexp(1, exponent)) {
    return fmt::format("2^{} gen/s", exponent);
  }
  if (speed_ < 1000 || speed_ >= 1e9) return fmt::format("{:.3g} gen/s", speed_);
  return fmt::format("{} gen/s", format_count(BigCount::from_double(speed_)));
}

void Playback::set_speed(double speed) {
  if (!std::isinf(speed)) {
    settings_.speed = speed_ = std::clamp(speed, slowest_speed, fastest_capped_speed);
  }
  set_top_speed(std::isinf(speed));
}

void Playback::set_top_speed(bool on) {
  settings_.top_speed = top_speed_ = on;
  send_pace();
}

void Playback::speed_up() {
  if (!top_speed_) set_speed(faster(speed_));
}

// A cap far above what the board can reach would take many presses to make any difference.
void Playback::slow_down() {
  const double reached = runner_.frame().generations_per_second;
  if (top_speed_) {
    set_speed(reached > 0 ? slower(reached) : speed_);
  } else {
    set_speed(slower(reached > 0 && reached < speed_ / 8 && speed_ > 1000 ? reached : speed_));
  }
}

void Playback::set_step(std::uint64_t generations) {
  settings_.step = step_ = std::clamp<std::uint64_t>(generations, 1, BoardSetup::longest_step);
  send_pace();
}

void Playback::lengthen_step() {
  const auto next = std::ranges::upper_bound(short_steps, step());
  set_step(next == short_steps.end() ? 2 * step() : *next);
}

void Playback::shorten_step() {
  const auto same = std::ranges::lower_bound(short_steps, step());
  if (same == short_steps.begin()) return;
  set_step(same == short_steps.end() ? step() / 2 : *(same - 1));
}

void Playback::send_pace() {
  runner_.set_pace({speed_or_top(), step()});
}

}  // namespace petri
