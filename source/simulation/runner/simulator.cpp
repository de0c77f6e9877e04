#include "simulation/runner/simulator.h"

#include <algorithm>

namespace petri {

Simulator::Simulator(const NewBoard& board, const RunnerOptions& options, Mailbox& mailbox,
                     const Checkpoint& checkpoint)
    : parts_{options.clock, options.pacing, mailbox,
             Session(board, options.engine,
                     {options.history_budget_bytes, options.clock, options.history_disk,
                      options.save, options.last_edit},
                     checkpoint)} {
  show_board();
}

double Simulator::work() {
  const bool has_served = server_.serve_waiting();
  if (parts_.mailbox.is_closed()) return 0;
  if (has_served) show_board();

  const bool has_shown_progress = play_.wait_seconds() <= 0 && play_.play_batch();
  if (parts_.mailbox.is_closed()) return 0;
  if (has_shown_progress || frames_.wait_seconds(play_.wait_seconds() > 0) <= 0) show_board();
  if (play_.keep_on_disk_if_due()) show_board();
  return std::min(play_.wait_seconds(), frames_.wait_seconds(true));
}

// Play reacts before the frame goes out, so that the frame of an empty board also says it stopped.
void Simulator::show_board() {
  if (!frames_.draw()) play_.stop();
  play_.react_to(frames_.draft());
  frames_.send();
}

}  // namespace petri
