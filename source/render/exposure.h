#pragma once

#include <array>

#include "render/palette.h"

namespace petri {

// The share of a picture's texels at each knot of heat and, within that, of hue.
using HeatShares = std::array<std::array<float, 16>, 16>;

// Dims a picture that is brighter than those of the last few seconds, and lifts one that is darker.
class Exposure {
 public:
  // For the next picture: it scales each colour's distance from the background.
  double gain() const { return gain_; }

  // After a picture, with its colours at a gain of 1 and at gain().
  void follow(const HeatShares& shares, const TintedRamp& natural, const TintedRamp& gained,
              double seconds);

 private:
  double age_seconds_ = 0;
  double usual_light_ = 0;
  double gain_ = 1;
};

}  // namespace petri
