#pragma once

#include <limits>

#include "base/big_count.h"

namespace petri {

// Speeds are in generations a second.
inline constexpr double slowest_speed = 1;
inline constexpr double fastest_capped_speed = 0x1p256;
inline constexpr double uncapped_speed = std::numeric_limits<double>::infinity();

// While a board is fed. Any faster, all new life would be ash before the next frame.
inline constexpr double fastest_fed_speed = 1 << 17;
// Up to this many steps a second, oscillators are there to be watched.
inline constexpr double fastest_watched_steps = 120;

// The next speed up or down the ladder 1, 2, 4, 8, 15, 30, 60, 120, 256, 512 ... 2^256, uncapped.
double faster(double speed);
double slower(double speed);

// How play keeps to the clock. The defaults suit a person who is watching.
struct PacingPolicy {
  // No faster than this is played, whatever the Pace asks.
  double speed_limit = uncapped_speed;
  // Time that the engine falls behind by is dropped past this: enough to make up for a late
  // wake-up, and too little to be seen as a rush.
  double longest_backlog_seconds = 0.05;
  // Between two frames, while there are generations waiting to be played.
  double least_frame_rest_seconds = 0.002;

  // Between two frames of a board that has nothing new to show.
  double idle_frame_seconds = 0.25;

  // For a clock that jumps: all that is due is played, and then shown.
  static PacingPolicy catching_up(double speed_limit) {
    constexpr double for_ever = std::numeric_limits<double>::infinity();
    return {speed_limit, for_ever, for_ever, 0};
  }
};

struct Pace {
  double speed = 30;
  // Only every Nth generation is shown, so that oscillators hold still.
  BigCount step = 1;

  friend bool operator==(const Pace&, const Pace&) = default;

  // Whether the steps come too fast to be followed.
  bool is_blurred() const { return speed > fastest_watched_steps * step.to_double(); }
};

// A slow-down lingers at a speed that can be followed, and climbs ever faster from there.
inline constexpr double slow_down_seconds = 3;
// The speed after so long, of a pace that is blurred.
double slowed_speed(const Pace& pace, double seconds);

}  // namespace petri
