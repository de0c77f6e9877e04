#include "ui/coasting.h"

#include <cmath>
#include <utility>

namespace petri {

void Coasting::forget_old_moves(double now_seconds) {
  constexpr double recent_seconds = 0.15;
  while (!moves_.empty() && moves_.front().seconds < now_seconds - recent_seconds)
    moves_.pop_front();
}

void Coasting::note_swipe(double by_points, double now_seconds) {
  forget_old_moves(now_seconds);
  moves_.push_back({by_points, now_seconds});
}

void Coasting::let_go(double now_seconds) {
  // Events are timed as they are handled, so those of one frame tell nothing of the speed.
  constexpr double least_seconds = 0.01;
  constexpr double least_points_a_second = 250;
  forget_old_moves(now_seconds);
  const std::deque<Move> moves = std::exchange(moves_, {});
  if (moves.empty()) return;
  double points = 0;
  for (const Move& move : moves) {
    if (move.seconds > moves.front().seconds + least_seconds / 2) points += move.points;
  }
  const double seconds = now_seconds - moves.front().seconds;
  if (seconds >= least_seconds && std::abs(points) >= least_points_a_second * seconds)
    glide_ = {points / seconds, now_seconds};
}

bool Coasting::stop() {
  moves_.clear();
  return std::exchange(glide_, std::nullopt).has_value();
}

double Coasting::advance_points(double now_seconds) {
  constexpr double slowing_seconds = 0.35;  // In which the speed falls by a factor of e.
  constexpr double resting_points_a_second = 40;
  if (!glide_) return 0;
  const double before = glide_->points_a_second;
  const double after = before * std::exp((glide_->seconds - now_seconds) / slowing_seconds);
  glide_ = {after, now_seconds};
  if (std::abs(after) < resting_points_a_second) glide_.reset();
  return (before - after) * slowing_seconds;
}

}  // namespace petri
