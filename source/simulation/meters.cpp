#include "simulation/meters.h"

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
    if (undisturbed_ > 0) --undisturbed_;
  }
  if (points_.size() == max_points) points_.erase(points_.begin());
  points_.push_back(point);
  undisturbed_ = std::min(undisturbed_ + 1, points_.size());
}

// Ash has oscillators of periods 2, 3 and 15, so its population takes at most 30 values, whichever
// generations are looked at. Anything that is still happening soon takes more.
bool PopulationLog::has_settled() const {
  constexpr std::size_t points_needed = 200;
  constexpr std::size_t most_values = 30;
  if (!points_.empty() && points_.back().population == 0) return true;
  if (undisturbed_ < points_needed) return false;
  std::vector<double> values;
  for (const PopulationPoint& point : std::span(points_).last(points_needed)) {
    if (std::ranges::find(values, point.population) != values.end()) continue;
    if (values.size() == most_values) return false;
    values.push_back(point.population);
  }
  return true;
}

}  // namespace petri
