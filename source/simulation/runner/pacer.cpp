#include "simulation/runner/pacer.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

constexpr int largest_batch_exponent = 256;
constexpr double batches_per_second = 100;

// Uncapped, HashLife could double its way out of the coordinate range between two frames.
constexpr int freely_doubled_exponent = 12;
constexpr double doubling_seconds = 0.25;
constexpr double rounding_seconds = 1e-9;

}  // namespace

BatchLimits BatchLimits::of(const EnginePacing& engine) {
  // On a huge board a whole burst costs only about twice as much as one generation.
  const int burst_exponent = std::ilogb(engine.burst_generations);
  // A larger step then often costs next to nothing, and each new step size starts slowly.
  if (engine.prefers_long_steps)
    return {.quick_seconds = 0.1, .slow_seconds = 0.5, .least_exponent = burst_exponent};
  return {.quick_seconds = 0.004, .slow_seconds = 0.016, .least_exponent = burst_exponent};
}

BatchLimits BatchLimits::within_turn(const EnginePacing& engine) {
  if (engine.prefers_long_steps) return {.quick_seconds = 0.012, .slow_seconds = 0.04};
  return {.quick_seconds = 0.004, .slow_seconds = 0.012};
}

void BatchSize::adapt(int exponent, double fraction_done, double seconds,
                      const BatchLimits& limits) {
  if (seconds > limits.slow_seconds) {
    const double excess = fraction_done > 0 ? seconds / fraction_done / limits.slow_seconds : 1;
    exponent_ = exponent - 1 - std::min(std::ilogb(excess), exponent);
  } else if (fraction_done >= 1 && seconds < limits.quick_seconds && exponent == exponent_) {
    ++exponent_;
  }
  exponent_ = std::clamp(exponent_, limits.least_exponent, largest_batch_exponent);
}

void Pacer::set_pace(const Pace& pace, double now) {
  if (pace.step != pace_.step) {
    into_step_ = 0;
    forget_cost();
  }
  pace_.step = pace.step;
  set_speed(pace.speed);
  played_until_ = std::max(played_until_, now - batch_interval_seconds());
}

void Pacer::set_speed(double speed) {
  pace_.speed = std::min(speed, policy_.speed_limit);
}

void Pacer::restart(double now) {
  played_until_ = now;
  into_step_ = 0;
}

int Pacer::exponent() const {
  const double steps = pace_.speed / batches_per_second / pace_.step.to_double();
  return steps < 1 ? 0 : std::min(std::ilogb(steps), size_.exponent());
}

double Pacer::batch_interval_seconds() const {
  if (pace_.speed == uncapped_speed) return 0;
  return batch().to_double() / pace_.speed;
}

double Pacer::wait_seconds(double now) const {
  return played_until_ + batch_interval_seconds() - now - rounding_seconds;
}

BigCount Pacer::batch() const {
  return (pace_.step << exponent()) - into_step_;
}

bool Pacer::is_overdue(double seconds, const BatchLimits& limits) const {
  return exponent() > limits.least_exponent && seconds > 4 * limits.slow_seconds;
}

void Pacer::played(const BigCount& generations, double start, double end,
                   const BatchLimits& limits) {
  const double fraction_done = generations.to_double() / batch().to_double();
  const bool too_soon_to_double = pace_.speed == uncapped_speed &&
                                  exponent() >= freely_doubled_exponent &&
                                  end - last_doubled_ < doubling_seconds;
  BatchLimits in_steps = limits;
  in_steps.least_exponent = std::max(0, limits.least_exponent + 1 - pace_.step.bit_width());
  if (too_soon_to_double) in_steps.quick_seconds = 0;
  const int before = size_.exponent();
  size_.adapt(exponent(), fraction_done, end - start, in_steps);
  if (size_.exponent() > before) last_doubled_ = end;

  into_step_ = (into_step_ + generations) % pace_.step;
  const double backlog = batch_interval_seconds() + policy_.longest_backlog_seconds;
  played_until_ = std::max(played_until_ + generations.to_double() / pace_.speed, end - backlog);
}

}  // namespace petri
