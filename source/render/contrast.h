#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "life/sample.h"

namespace petri {

// Far out, a texel averages so many cells that a whole board is nearly one shade. This spreads the
// shades that are in view over the ramp.
class Contrast {
 public:
  // A shade for each shade. Only 0 gives 0.
  using Table = std::array<std::uint8_t, 256>;

  // Nothing if the sample needs none. From one sample to the next it changes gently.
  std::optional<Table> follow(const Sample& sample);

 private:
  int shrink_ = 0;
  // Nearly all texels with cells have shades between the squares of these.
  double low_ = 0;
  double high_ = 0;
};

}  // namespace petri
