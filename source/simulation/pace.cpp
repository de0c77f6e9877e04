#include "simulation/pace.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace petri {
namespace {

// Up to 120 the speeds divide the refresh rate of most screens, so that motion is even.
constexpr std::array<double, 9> low_speeds{slowest_speed, 2, 4, 8, 15, 30, 60, 120, 256};

}  // namespace

double faster(double speed) {
  if (speed >= fastest_capped_speed) return uncapped_speed;
  for (const double rung : low_speeds) {
    if (rung > speed) return rung;
  }
  return std::ldexp(1, std::ilogb(speed) + 1);
}

double slower(double speed) {
  if (speed > fastest_capped_speed) return fastest_capped_speed;
  if (speed > low_speeds.back()) return std::ldexp(1, std::ilogb(std::nextafter(speed, 0)));
  double below = slowest_speed;
  for (const double rung : low_speeds) {
    if (rung < speed) below = rung;
  }
  return below;
}

double slowed_speed(const Pace& pace, double seconds) {
  constexpr double followed_speed = 30;
  constexpr double least_steps_per_second = 10;
  constexpr double largest_climb = 1 << 13;
  const double lowest = std::max(followed_speed, least_steps_per_second * pace.step.to_double());
  const double climb = std::min(pace.speed / lowest, largest_climb);
  return lowest * std::pow(climb, std::pow(seconds / slow_down_seconds, 3));
}

}  // namespace petri
