#pragma once

#include <limits>

#include "session/session.h"
#include "simulation/pace.h"
#include "simulation/runner/outbox.h"
#include "simulation/runner/patience.h"
#include "simulation/runner/picture_notes.h"
#include "simulation/runner/settle_watch.h"

namespace petri {

// A wait that only the mailbox ends.
inline constexpr double endless_wait_seconds = std::numeric_limits<double>::infinity();
inline constexpr double progress_interval_seconds = 0.05;

// What the three jobs of a Simulator share.
struct SimulatorParts {
  Clock clock;
  PacingPolicy policy;
  Mailbox& mailbox;
  Session session;
  Patience patience{clock};
  Outbox outbox;
  SettleWatch settle_watch;
  PictureNotes picture_notes;
  bool rests = false;  // See Runner::rest.

  // Whether the board may play and be pictured.
  bool is_on_show() const { return !rests && session.document().has_cells(); }
};

}  // namespace petri
