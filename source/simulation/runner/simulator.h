#pragma once

#include "simulation/runner/request_server.h"
#include "simulation/runner/runner.h"

namespace petri {

// What the simulation thread does, without the thread: it takes turns at serving requests, playing
// generations and publishing frames.
class Simulator {
 public:
  // Publishes the first frame.
  Simulator(const NewBoard& board, const RunnerOptions& options, Mailbox& mailbox,
            const Checkpoint& checkpoint);

  // Does one round. Returns the seconds until the next is due, unless the mailbox rings first.
  double work();
  // Does rounds for a part of a frame, on the window's own thread, and returns the same.
  double take_turn();
  bool rests() const { return parts_.rests; }

 private:
  void show_board();
  bool leave_lost_device(bool was_playing);

  SimulatorParts parts_;
  PlayLoop play_{parts_};
  FramePublisher frames_{parts_, play_};
  RequestServer server_{parts_, play_, frames_};
};

}  // namespace petri
