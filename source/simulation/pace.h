#pragma once

#include <limits>

#include "base/big_count.h"

namespace petri {

// Speeds are in generations a second.
inline constexpr double slowest_speed = 1;
inline constexpr double fastest_capped_speed = 0x1p256;
inline constexpr double uncapped_speed = std::numeric_limits<double>::infinity();

// The next speed up or down the ladder 1, 2, 4, 8, 15, 30, 60, 120, 256, 512 ... 2^256, uncapped.
double faster(double speed);
double slower(double speed);

struct Pace {
  double speed = 30;
  // Only every Nth generation is shown, so that oscillators hold still.
  BigCount step = 1;

  friend bool operator==(const Pace&, const Pace&) = default;
};

}  // namespace petri
