#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <vector>

#include "simulation/frame.h"

namespace petri {

// Keeps recurring work to a share of the time, by resting after it for longer than it took.
class TimeShare {
 public:
  void spent(double start, double end) {
    end_ = end;
    cost_seconds_ = end - start;
  }
  // Until the work may be done again; 0 or less if it may.
  double wait_seconds(double now, double share, double least_rest_seconds = 0) const {
    return end_ + std::max(cost_seconds_ * (1 - share) / share, least_rest_seconds) - now;
  }

 private:
  double end_ = -std::numeric_limits<double>::infinity();
  double cost_seconds_ = 0;
};

class SpeedMeter {
 public:
  explicit SpeedMeter(double now = 0) : window_start_(now) {}

  void add(double generations, double now);
  double generations_per_second() const { return speed_; }

 private:
  double window_start_;
  double generations_ = 0;
  double speed_ = 0;
  bool has_full_window_ = false;
};

// The population at the latest few hundred generations that were shown.
class PopulationLog {
 public:
  // Replaces the points at and after this generation.
  void add(PopulationPoint point);
  void clear() { *this = {}; }

  const std::vector<PopulationPoint>& points() const { return points_; }

 private:
  std::vector<PopulationPoint> points_;
};

}  // namespace petri
