#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "analysis/shape.h"

namespace petri::analysis {

// Something that repeats, and all that it covers in one period.
struct Course {
  CellRect envelope;
  CellPoint displacement;
  std::int64_t period = 1;

  static Course of(const Cycle& cycle, CellPoint first_corner) {
    Course course{.displacement = cycle.displacement, .period = cycle.period()};
    for (const auto& [shape, corner] : cycle.phases) {
      course.envelope =
          course.envelope.united(CellRect::at(first_corner + corner, {shape.width, shape.height}));
    }
    return course;
  }

  bool keeps_pace_with(const Course& other) const {
    return displacement.x * other.period == other.displacement.x * period &&
           displacement.y * other.period == other.displacement.y * period;
  }
};

// They never meet if, across or down, one is out of the other's reach and no slower. An envelope
// moves in jumps, so it may be up to one displacement from where a steady speed would put it.
inline bool never_meet(const Course& a, const Course& b, int reach) {
  const auto stays_behind = [reach](const Course& back, const Course& front, auto axis) {
    const CellPoint back_end{back.envelope.right(), back.envelope.bottom()};
    const std::int64_t back_step = back.displacement.*axis;
    const std::int64_t front_step = front.displacement.*axis;
    const std::int64_t margin = reach + std::abs(back_step) + std::abs(front_step);
    return back_end.*axis + margin <= front.envelope.corner().*axis &&
           back_step * front.period <= front_step * back.period;
  };
  return std::ranges::any_of(std::array{&CellPoint::x, &CellPoint::y}, [&](auto axis) {
    return stays_behind(a, b, axis) || stays_behind(b, a, axis);
  });
}

}  // namespace petri::analysis
