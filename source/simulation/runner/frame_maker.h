#pragma once

#include <string>

#include "base/clock.h"
#include "session/history/history.h"
#include "simulation/runner/activity_watch.h"
#include "simulation/runner/meters.h"
#include "simulation/runner/settle_watch.h"

namespace petri {

// Fills in the parts of a Frame that come from the board and its history.
class FrameMaker {
 public:
  // The watch is shown each picture.
  FrameMaker(Clock clock, SettleWatch& settle_watch)
      : clock_(std::move(clock)), settle_watch_(settle_watch) {}

  // `frame.revision` and `edit_count` must be set. While the board moves, the minimap may lag.
  void fill(Frame& frame, History& history, const FrameRequest& request, bool board_is_moving);
  // The same with no pictures. A board that lacks its cells has the figures that it last had.
  void fill_figures(Frame& frame, History& history);

  PopulationLog& populations() { return populations_; }

 private:
  void describe(Frame& frame, History& history);
  void count(Engine& engine, const Frame& frame);
  void update_minimap(Engine& engine, const FrameRequest& request, std::uint64_t revision,
                      bool board_is_moving);

  Clock clock_;
  SettleWatch& settle_watch_;
  PopulationLog populations_;
  ActivityWatch activity_;
  // Counting a huge board takes as long as sampling it, and a new view needs no new count.
  EngineStats stats_;
  int threads_ = 1;
  std::uint64_t counted_revision_ = 0;
  double snapshot_bytes_ = 0;
  std::uint64_t weighed_edit_count_ = 0;
  TimeShare weighing_time_;
  Sample minimap_;
  ActivityWatch minimap_activity_;
  int minimap_side_ = 0;
  TimeShare minimap_time_;
};

}  // namespace petri
