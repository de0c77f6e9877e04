#pragma once

#include <deque>
#include <optional>

namespace petri {

// Carries a quick swipe on after the finger has lifted, ever more slowly. Distances are downwards.
class Coasting {
 public:
  void note_swipe(double by_points, double now_seconds);
  void let_go(double now_seconds);
  // False if it was not under way.
  bool stop();

  bool is_on() const { return glide_.has_value(); }
  // How far it has gone since it was last asked.
  double advance_points(double now_seconds);

 private:
  struct Move {
    double points = 0;
    double seconds = 0;
  };
  struct Glide {
    double points_a_second = 0;
    double seconds = 0;
  };

  void forget_old_moves(double now_seconds);

  std::deque<Move> moves_;
  std::optional<Glide> glide_;
};

}  // namespace petri
