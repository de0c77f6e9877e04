#include "simulation/runner/simulator.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/short_count.h"

namespace petri {
namespace {

EngineOptions with_cpu_in_reserve(EngineOptions options) {
  options.may_leave_device = true;
  return options;
}

}  // namespace

Simulator::Simulator(const NewBoard& board, const RunnerOptions& options, Mailbox& mailbox,
                     const Checkpoint& checkpoint)
    : parts_{options.clock, options.pacing, mailbox,
             Session(board, with_cpu_in_reserve(options.engine),
                     {options.history_budget_bytes, options.clock, options.history_disk,
                      options.save, options.last_edit},
                     checkpoint)} {
  show_board();
}

double Simulator::work() {
  const bool has_served = server_.serve_waiting();
  if (parts_.mailbox.is_closed()) return 0;
  if (server_.is_serving()) return 0;
  if (has_served) show_board();

  const bool was_playing = play_.is_playing();
  const bool has_shown_progress = play_.wait_seconds() <= 0 && play_.play_batch();
  if (parts_.mailbox.is_closed()) return 0;
  leave_lost_device(was_playing);
  if (has_shown_progress || frames_.wait_seconds(play_.wait_seconds() > 0) <= 0) show_board();
  if (play_.keep_on_disk_if_due()) show_board();
  return std::min(play_.wait_seconds(), frames_.wait_seconds(true));
}

double Simulator::take_turn() {
  constexpr double turn_seconds = 0.008;
  parts_.turn_end_seconds = parts_.clock() + turn_seconds;
  double wait_seconds = work();
  while (wait_seconds <= 0 && !parts_.is_turn_over()) wait_seconds = work();
  parts_.turn_end_seconds.reset();
  return wait_seconds;
}

// Play reacts before the frame goes out, so that the frame of an empty board also says it stopped.
void Simulator::show_board() {
  leave_lost_device(play_.is_playing());
  if (!frames_.draw() && !(leave_lost_device(play_.is_playing()) && frames_.draw())) play_.stop();
  play_.react_to(frames_.draft());
  frames_.send();
}

// False if the board is not on a device that has failed.
bool Simulator::leave_lost_device(bool was_playing) {
  Document& document = parts_.session.document();
  if (!document.has_cells() || !document.engine().has_lost_cells()) return false;
  Mailbox& mailbox = parts_.mailbox;
  const auto cancellations = mailbox.cancellations();
  const std::optional<Failure> failure = failure_of([&] {
    parts_.session.recover_on_cpu(Checkpoint([&](double done) {
      mailbox.publish_progress({"Bringing the board back", done});
      return !mailbox.is_closed() && mailbox.cancellations() == cancellations;
    }));
  });
  parts_.outbox.say(
      failure ? "The GPU failed, and the board is not back: " + failure->text_for_player()
              : fmt::format("The GPU failed, so the board goes on from generation {} on the CPU",
                            short_count(document.generation())),
      Notice::Kind::Error);
  play_.note_change();
  play_.set_playing(was_playing && !failure);
  return true;
}

}  // namespace petri
