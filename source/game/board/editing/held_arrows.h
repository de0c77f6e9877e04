#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "editor/pixels.h"

namespace petri {

// Moves the cursor on while its keys are held: all of them together, and ever faster.
class HeldArrows {
 public:
  void press(const std::string& key, PixelPoint by, double now_seconds) {
    if (held_.empty()) moves_from_seconds_ = moved_seconds_ = now_seconds + delay_seconds;
    held_[key] = by;
  }
  void release(const std::string& key) { held_.erase(key); }
  void release_all() { held_.clear(); }
  bool any() const { return !held_.empty(); }

  // How far to go now.
  PixelPoint take_move(double now_seconds) {
    const double rate =
        std::min(first_rate + gain_per_second * (now_seconds - moves_from_seconds_), top_rate);
    const auto steps =
        now_seconds > moved_seconds_ ? static_cast<int>((now_seconds - moved_seconds_) * rate) : 0;
    if (steps == 0) return {};
    moved_seconds_ += steps / rate;
    PixelPoint sum;
    for (const auto& [key, by] : held_) sum = {sum.x + by.x, sum.y + by.y};
    // After a stall it does not leap.
    const int taken = std::min(steps, max_steps);
    return {sum.x * taken, sum.y * taken};
  }

 private:
  static constexpr double delay_seconds = 0.25;
  // In steps a second.
  static constexpr double first_rate = 15;
  static constexpr double gain_per_second = 60;
  static constexpr double top_rate = 180;
  static constexpr int max_steps = 20;

  std::map<std::string, PixelPoint> held_;
  double moves_from_seconds_ = 0;
  double moved_seconds_ = 0;
};

}  // namespace petri
