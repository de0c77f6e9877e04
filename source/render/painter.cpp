#include "render/painter.h"

#include <algorithm>
#include <cmath>

#include "render/heat_map.h"
#include "render/palette.h"

namespace petri {
namespace {

// How quickly the picture follows the board.
struct Timing {
  double trail_seconds = 0;
  // The times in which a gap shrinks to 1/e. Falling is the slower, so that chaos glows.
  double rise_seconds = 0;
  double fall_seconds = 0;

  static Timing of(const Look& look, double generations_per_second) {
    if (generations_per_second <= 0)
      return look.reduced_flashing ? Timing{0.25, 0.08, 0.08} : Timing{0.25};
    if (look.reduced_flashing) return {1.2, 0.25, 0.4};
    // Slow generations are each meant to be seen; from 60 a second they blend into motion.
    constexpr double fastest_crisp_speed = 10;
    if (generations_per_second < fastest_crisp_speed) return {0.7};
    const double blur = generations_per_second / 60;
    // Faster still, a spaceship is in each place for one frame only, and must light up in that.
    const double rise = blur <= 1 ? blur : std::max(0.4, 1 / blur);
    return {0.7, 0.04 * rise, 0.07 * std::min(blur, 4.0)};
  }

  double settling_seconds() const { return trail_seconds + 4 * fall_seconds; }
};

}  // namespace

class Painter::Memory {
 public:
  void paint(const Sample& sample, const Look& look, Moment moment, PixelRows pixels) {
    const double seconds = seconds_since_last_paint(moment);
    const Timing timing = Timing::of(look, moment.generations_per_second);
    const bool changed = sample.revision != revision_ || sample.generation != generation_ ||
                         look.plain != was_plain_ ||
                         std::exchange(was_activity_, sample.is_activity) != sample.is_activity;
    still_seconds_ = changed && has_painted_ ? 0 : still_seconds_ + seconds;
    is_animating_ =
        has_painted_ && (changed || is_animating_) && still_seconds_ < timing.settling_seconds();

    const std::uint8_t fading = is_animating_ ? take_fading(seconds, timing) : heat::trail;
    if (moment.generations_per_second > 0) played_seconds_ += seconds;
    HeatStep step{.takes_passage = changed && is_animating_};
    if (!look.plain && !sample.is_activity) {
      if (sample.rule.states() == 2 || look.hides_states) {
        step.ageing = {.cooling = cooling_over((sample.generation - generation_).saturated()),
                       .fading = fading,
                       .first_seen_at = sample.generation.is_zero() ? heat::newborn : heat::oldest};
      }
      if (look.inherited_colours && (look.hides_states || !sample.rule.colour_of(1))) {
        step.hue_seconds = played_seconds_;
        // Few dying states make too short a tail to show a hue.
        if (sample.rule.states() <= 4) step.state_fading = fading;
      }
    }
    const auto steps = [&](double lag_seconds) {
      const bool lags = is_animating_ && lag_seconds > 0;
      return smoothing_steps(lags ? 1 - std::exp(-seconds / lag_seconds) : 1);
    };
    const bool steadies = (moment.steadies_exposure ||
                           (look.steadies_exposure && moment.generations_per_second > 0)) &&
                          !look.plain;
    if (!steadies) exposure_ = {};
    step.smoothing = {steps(timing.rise_seconds), steps(timing.fall_seconds)};
    step.gain = exposure_.gain();
    heat_.follow(sample);
    heat_.paint(sample, look, step, pixels);
    if (steadies) {
      exposure_.follow(heat_.shares(moment.watched, sample.period), heat_.colours(sample, look, 1),
                       heat_.colours(sample, look, step.gain), seconds);
    }

    has_painted_ = true;
    last_paint_seconds_ = moment.seconds;
    revision_ = sample.revision;
    generation_ = sample.generation;
    was_plain_ = look.plain;
  }

  bool is_animating() const { return is_animating_; }

  void turn_to_copy() {
    is_animating_ = false;
    heat_.forget_additions();
  }

 private:
  // After a rest, what has just changed gets one ordinary frame's time.
  double seconds_since_last_paint(Moment moment) const {
    return is_animating_ ? std::max(0.0, moment.seconds - last_paint_seconds_) : 1.0 / 60;
  }

  // Heat is whole, so the fraction waits for the next frame.
  std::uint8_t take_fading(double seconds, Timing timing) {
    fading_due_ += heat::trail * std::min(1.0, seconds / timing.trail_seconds);
    const auto whole = static_cast<std::uint8_t>(fading_due_);
    fading_due_ -= whole;
    return whole;
  }

  HeatMap heat_;
  Exposure exposure_;
  bool has_painted_ = false;
  bool is_animating_ = false;
  double last_paint_seconds_ = 0;
  double still_seconds_ = 0;  // Since the cells last changed.
  double fading_due_ = 0;
  double played_seconds_ = 0;

  std::uint64_t revision_ = 0;
  BigCount generation_;
  bool was_plain_ = false;
  bool was_activity_ = false;
};

Painter::Painter() : memory_(std::make_unique<Memory>()) {}
Painter::Painter(Painter&&) noexcept = default;
Painter& Painter::operator=(Painter&&) noexcept = default;
Painter::~Painter() = default;

void Painter::paint(const Sample& sample, const Look& look, Moment moment, PixelRows pixels) {
  memory_->paint(sample, look, moment, pixels);
}

Painter Painter::for_copy() const {
  Painter copy;
  *copy.memory_ = *memory_;
  copy.memory_->turn_to_copy();
  return copy;
}

bool Painter::is_animating() const {
  return memory_->is_animating();
}

void paint_still(const Sample& sample, const Look& look, PixelRows pixels) {
  HeatMap heat;
  heat.follow(sample);
  heat.paint(sample, look, {.smoothing = {smoothing_steps(1), smoothing_steps(1)}}, pixels);
}

}  // namespace petri
