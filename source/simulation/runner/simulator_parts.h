#pragma once

#include <limits>
#include <optional>

#include "session/session.h"
#include "simulation/pace.h"
#include "simulation/runner/outbox.h"
#include "simulation/runner/pacer.h"
#include "simulation/runner/patience.h"
#include "simulation/runner/picture_notes.h"
#include "simulation/runner/settle_watch.h"

namespace petri {

// A wait that only the mailbox ends.
inline constexpr double endless_wait_seconds = std::numeric_limits<double>::infinity();
inline constexpr double progress_interval_seconds = 0.05;
// How far past its turn work may run, if stopping it would waste some of it.
inline constexpr double turn_grace_seconds = 0.06;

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

  // Set while the work is done on the window's own thread, which wants it back by then.
  std::optional<double> turn_end_seconds;

  bool is_turn_over(double grace_seconds = 0) const {
    return turn_end_seconds && clock() >= *turn_end_seconds + grace_seconds;
  }
  BatchLimits batch_limits() {
    const EnginePacing engine = session.document().engine().pacing();
    return turn_end_seconds ? BatchLimits::within_turn(engine) : BatchLimits::of(engine);
  }
  // Whether the board may play and be pictured.
  bool is_on_show() const { return !rests && session.document().has_cells(); }
};

}  // namespace petri
