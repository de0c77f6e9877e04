#pragma once

#include <string>

#include "base/clock.h"
#include "simulation/history.h"
#include "simulation/meters.h"

namespace petri {

// Fills in the parts of a Frame that come from the board and its history.
class FrameMaker {
 public:
  explicit FrameMaker(Clock clock) : clock_(std::move(clock)) {}

  // `frame.revision` must be set. While the board is moving, the minimap may lag behind it.
  void fill(Frame& frame, History& history, const FrameRequest& request, bool board_is_moving);

  PopulationLog& populations() { return populations_; }

 private:
  void update_minimap(Engine& engine, int side, std::uint64_t revision, bool board_is_moving);

  Clock clock_;
  PopulationLog populations_;
  // Counting a huge board takes as long as sampling it, and a new view needs no new count.
  EngineStats stats_;
  std::uint64_t counted_revision_ = 0;
  Sample minimap_;
  int minimap_side_ = 0;
  TimeShare minimap_time_;
};

}  // namespace petri
