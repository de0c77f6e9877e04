#include "simulation/runner/meters.h"

namespace petri {

void SpeedMeter::add(double generations, double now) {
  constexpr double window_seconds = 0.5;
  generations_ += generations;
  const double elapsed = now - window_start_;
  const bool is_full = elapsed >= window_seconds;
  if (generations == 0 || elapsed <= 0 || (has_full_window_ && !is_full)) return;
  speed_ = generations_ / elapsed;
  if (is_full) {
    has_full_window_ = true;
    window_start_ = now;
    generations_ = 0;
  }
}

void PopulationLog::add(PopulationPoint point) {
  constexpr std::size_t max_points = 512;
  while (!points_.empty() && points_.back().generation >= point.generation) {
    points_.pop_back();
  }
  if (points_.size() == max_points) points_.erase(points_.begin());
  points_.push_back(point);
}

}  // namespace petri
