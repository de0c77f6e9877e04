#include "render/exposure.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

// How far the picture is from its background. Bright colours count for more, since they glow.
double mean_light(const HeatShares& shares, const TintedRamp& colours) {
  constexpr double glow = 0.25 / 255;
  const ShuffleTable& strengths = colours.tinting.strength;
  double light = 0;
  for (const auto channel : {&Ramp::red, &Ramp::green, &Ramp::blue}) {
    const ShuffleTable& ramp = colours.ramp.*channel;
    for (std::size_t knot = 1; knot < shares.size(); ++knot) {
      const double tinting = (colours.tinting.darkens ? -1.0 : 1.0) * strengths[knot] / 256;
      for (std::size_t hue = 0; hue < shares[knot].size(); ++hue) {
        const double tint = tinting * (colours.wheel.*channel)[hue];
        const double away = std::abs(std::clamp(ramp[knot] + tint, 0.0, 255.0) - ramp[0]);
        light += shares[knot][hue] * away * (1 + glow * away);
      }
    }
  }
  return light;
}

}  // namespace

void Exposure::follow(const HeatShares& shares, const TintedRamp& natural, const TintedRamp& gained,
                      double seconds) {
  constexpr double least_gain = 0.3;
  constexpr double most_gain = 3;
  // A change of light is seen against this much that is always there.
  constexpr double ground_light = 30;
  constexpr double most_change_a_second = 0.1;
  const double light = mean_light(shares, natural);
  const double shown = mean_light(shares, gained);
  // At first it forgets quickly, since a board may take a moment to fill.
  const double memory_seconds = std::clamp((age_seconds_ += seconds) / 2 - 1, 0.1, 1.5);
  const double most_change = most_change_a_second * seconds * (usual_light_ + ground_light);
  const double change = (light - usual_light_) * std::min(1.0, seconds / memory_seconds);
  usual_light_ += memory_seconds < 1 ? change : std::clamp(change, -most_change, most_change);
  if (shown <= 0 || memory_seconds <= 0.1) {
    usual_light_ = light;
    gain_ = 1;
    return;
  }
  // Light grows faster than the gain does, so this closes in within a few pictures.
  const double wanted = gain_ * std::sqrt(usual_light_ / shown);
  gain_ = std::clamp(wanted, least_gain, most_gain);
  if (gain_ != wanted) usual_light_ = shown;
}

}  // namespace petri
