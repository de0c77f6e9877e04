#include "ui/frame_pacer.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace petri {
namespace {

// Frames a second for 20 s on a simulated clock. A sleep lasts whole milliseconds and wakes late.
// With real vsync, a present waits while an earlier frame has yet to be shown.
double frame_rate(const FramePacer::Screen& screen, double real_vsync_hertz) {
  constexpr double seconds = 20;
  std::mt19937 dice(1);
  const auto up_to = [&](double most) {
    return std::uniform_real_distribution<double>(0, most)(dice);
  };
  FramePacer pacer;
  double shown_at = 0;
  int frames = 0;
  for (double now = 100; now < 100 + seconds; ++frames) {
    if (const double wait = pacer.earliest_seconds() - now; wait > 0)
      now += std::ceil(1000 * wait) / 1000 + up_to(0.001);
    pacer.frame_began(now, screen);
    now += up_to(0.003);
    if (real_vsync_hertz == 0) continue;
    now = std::max(now, shown_at);
    shown_at = (std::floor(now * real_vsync_hertz + 1e-6) + 1) / real_vsync_hertz;
  }
  return frames / seconds;
}

TEST(FramePacer, MissesAtMostOnePercentOfRefreshes) {
  for (const double hertz : {59.94, 60.0, 143.9, 144.0, 240.0, 240.4}) {
    EXPECT_GE(frame_rate({1 / std::round(hertz), true}, hertz), 0.99 * hertz);
  }
}

TEST(FramePacer, KeepsToTheRefreshRateWhenPresentsDoNotWait) {
  EXPECT_NEAR(frame_rate({1.0 / 60, false}, 0), 60, 0.5);
  EXPECT_NEAR(frame_rate({1.0 / 60, true}, 0), 60, 2.5);
}

}  // namespace
}  // namespace petri
