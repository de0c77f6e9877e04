#pragma once

#include "simulation/runner/frame_maker.h"
#include "simulation/runner/play_loop.h"

namespace petri {

// Decides when a frame is due, has it made and hands it over. It only looks at the board and at
// play.
class FramePublisher {
 public:
  FramePublisher(SimulatorParts& parts, const PlayLoop& play)
      : parts_(parts), play_(play), maker_(parts.clock, parts.settle_watch) {}

  // Until the next is due; 0 or less if it is.
  double wait_seconds(bool has_time_to_spare) const;

  // Pictures and counts the board. False, with a notice, if that has failed.
  bool draw();
  const Frame& draft() const { return draft_; }
  // Adds how play and the requests stand, and hands the draft over.
  void send();
  void publish() {
    draw();
    send();
  }

  void forget_populations() { maker_.populations().clear(); }

 private:
  SimulatorParts& parts_;
  const PlayLoop& play_;
  FrameMaker maker_;
  Frame draft_;
  std::uint64_t drawn_revision_ = 0;
  double drawing_seconds_ = 0;
  bool view_is_moving_ = false;
  TimeShare frame_time_;
};

}  // namespace petri
