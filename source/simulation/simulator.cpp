#include "simulation/simulator.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <new>

#include "base/text.h"

namespace petri {
namespace {

constexpr double for_ever = std::numeric_limits<double>::infinity();

// Work is shown, and a journey gives way to the next, once it has taken this long.
constexpr double long_work_seconds = 0.15;
constexpr double progress_interval_seconds = 0.05;

// The shares of the time that frames may take while the engine could use all of it.
constexpr double routine_frame_share = 0.07;
constexpr double moving_view_frame_share = 0.5;
constexpr double least_frame_rest_seconds = 0.002;

constexpr double least_patience_seconds = 0.016;
constexpr double view_at_rest_seconds = 0.3;

// The message of whatever `work` throws.
template <typename Work>
std::optional<Notice> failure_of(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const Cancelled& cancelled) {
    return Notice{Notice::Kind::Info, cancelled.what()};
  } catch (const std::bad_alloc&) {
    return Notice{Notice::Kind::Error, "out of memory; try a smaller board"};
  } catch (const std::exception& error) {
    return Notice{Notice::Kind::Error, error.what()};
  }
}

}  // namespace

Simulator::Simulator(const NewBoard& board, const RunnerOptions& options, Mailbox& mailbox,
                     const Checkpoint& checkpoint)
    : clock_(options.clock),
      exact_(!options.threaded),
      mailbox_(mailbox),
      history_(board, options.engine, options.history_budget_bytes, clock_, checkpoint),
      pacer_(exact_),
      last_disturbed_seconds_(-for_ever),
      frame_maker_(clock_) {
  publish();
}

double Simulator::work() {
  if (const std::size_t count = mailbox_.request_count(); count > 0) {
    for (std::size_t served = 0; served < count && !mailbox_.is_closed(); ++served) {
      if (mailbox_.request_count() == 0) break;  // A journey has served the rest.
      serve(mailbox_.take_request());
    }
    if (mailbox_.is_closed()) return 0;
    publish();
  }
  const auto play_wait_seconds = [&] {
    return playing_ ? pacer_.wait_seconds(clock_()) : for_ever;
  };
  if (play_wait_seconds() <= 0) play();
  if (mailbox_.is_closed()) return 0;
  if (frame_wait_seconds(play_wait_seconds() > 0) <= 0) publish();
  return std::min(play_wait_seconds(), frame_wait_seconds(true));
}

void Simulator::serve(Request request) {
  task_ = {.sequence = request.sequence,
           .kind = request.kind,
           .label = request.label,
           .start_seconds = clock_()};
  const std::optional<Notice> failure = failure_of(
      [&] { request.work(*this, Checkpoint([this](double done) { return keep_serving(done); })); });
  const bool gave_way = failure && failure->kind == Notice::Kind::Info && task_.is_journey &&
                        !mailbox_.is_cancelled(task_.sequence);
  if (!failure) {
    if (request.done) answers_.push_back(std::move(request.done));
  } else if (request.failed) {
    answers_.emplace_back(
        [failed = std::move(request.failed), text = failure->text] { failed(text); });
  } else if (failure->kind == Notice::Kind::Error) {
    say(failure->text, failure->kind);
  } else if (!gave_way) {
    say(fmt::format("{}: {}", task_.label, failure->text));
  }
  task_ = {};
}

bool Simulator::keep_serving(double fraction_done) {
  if (mailbox_.is_cancelled(task_.sequence)) return false;
  const double now = clock_();
  if (now - task_.start_seconds < long_work_seconds) return true;
  if (!task_.progress || now - task_.reported_seconds >= progress_interval_seconds) {
    task_.reported_seconds = now;
    task_.progress = Progress{task_.label, fraction_done};
    mailbox_.publish_progress(*task_.progress);
  }
  return !(task_.is_journey && mailbox_.is_superseded(task_.sequence));
}

void Simulator::set_playing(bool playing) {
  if (playing && !playing_) {
    pacer_.restart(clock_());
    speed_ = SpeedMeter(clock_());
  }
  playing_ = playing;
}

void Simulator::set_pace(const Pace& pace) {
  pacer_.set_pace(pace, clock_());
}

void Simulator::change(const Change& change, const Checkpoint& checkpoint) {
  history_.change(change, checkpoint);
  if (!is_refit(change)) ++edit_count_;
  board_changed();
}

void Simulator::replace_board(DocumentState state, const Checkpoint& checkpoint) {
  state.id = task_.sequence;
  change(std::move(state), checkpoint);
  frame_maker_.populations().clear();
}

void Simulator::undo(const Checkpoint& checkpoint) {
  if (!history_.can_undo()) return say("Nothing to undo");
  history_.undo(checkpoint);
  frame_maker_.populations().clear();
  ++edit_count_;
  board_changed();
}

void Simulator::redo(const Checkpoint& checkpoint) {
  if (!history_.can_redo()) return say("Nothing to redo");
  history_.redo(checkpoint);
  frame_maker_.populations().clear();
  ++edit_count_;
  board_changed();
}

void Simulator::rewind(const Checkpoint& checkpoint) {
  playing_ = false;
  // Counted first, since the board may go back and then fail to refit.
  board_changed();
  history_.rewind(checkpoint);
}

void Simulator::go_to(const BigCount& generation, const Checkpoint& checkpoint) {
  playing_ = false;
  task_.is_journey = true;
  task_.label = fmt::format("Going to generation {}", format_count(generation));
  history_.approach(generation, checkpoint);
  board_changed();
  if (generation < document().generation()) {
    say(fmt::format("History begins at generation {}", format_count(document().generation())));
  }
  travel_forward(generation, checkpoint);
}

// In batches like those of uncapped play, so that the journey can be watched. HashLife gets all
// that is left, since working up to its best step can take ten times as long.
void Simulator::travel_forward(const BigCount& generation, const Checkpoint& checkpoint) {
  const double total = (generation - document().generation()).to_double();
  BatchSize size;
  while (document().generation() < generation) {
    const BigCount before = document().generation();
    const BigCount left = generation - before;
    const int exponent = std::min(size.exponent(), left.bit_width() - 1);
    const BigCount batch = engine_name_ == "hashlife" ? left : BigCount::power_of_two(exponent);
    const Checkpoint stage =
        checkpoint.stage(1 - left.to_double() / total, 1 - (left - batch).to_double() / total);
    const double start = clock_();
    const Checkpoint keep_going(
        [&](double done) { return stage.keep_going(done) && !should_yield(start); });
    if (!advance(batch, keep_going)) return stop_at_empty_board();
    if (document().generation() == generation) return;
    const double fraction_done = (document().generation() - before).to_double() / batch.to_double();
    stage.throw_if_stopped(fraction_done);

    size.adapt(exponent, fraction_done, clock_() - start, BatchLimits::of(engine_name_));
    if (task_.is_long_go_to() && mailbox_.request_count() > 0) serve_on_the_way();
    if (!exact_ && frame_wait_seconds(false) <= 0) publish();
  }
}

// A journey may last for hours, so drawing and saving must not wait for its end.
void Simulator::serve_on_the_way() {
  using enum Request::Kind;
  for (std::size_t left = mailbox_.request_count(); left > 0; --left) {
    const Request::Kind kind = mailbox_.next_request_kind();
    if (kind != Touch && kind != Query && kind != Refit) throw Cancelled();
    Task journey = std::move(task_);
    serve(mailbox_.take_request());
    task_ = std::move(journey);
    task_.has_let_others_pass = true;
  }
  publish();
}

void Simulator::play() {
  const double start = clock_();
  const BigCount before = document().generation();
  const BatchLimits limits = BatchLimits::of(engine_name_);
  const Checkpoint keep_going([&](double) {
    return exact_ || !(mailbox_.is_closed() || mailbox_.has_commands() || should_yield(start) ||
                       pacer_.is_overdue(clock_() - start, limits));
  });
  const std::optional<Notice> failure = failure_of([&] {
    if (!advance(pacer_.batch(start), keep_going)) stop_at_empty_board();
  });
  if (failure) {
    playing_ = false;
    say(failure->text, failure->kind);
  }
  const BigCount played = document().generation() - before;
  const double end = clock_();
  pacer_.played(played, start, end, limits);
  speed_.add(played.to_double(), end);
}

bool Simulator::advance(const BigCount& generations, const Checkpoint& keep_going) {
  const BigCount before = document().generation();
  bool was_stopped = false;
  if (!view_is_moving()) patience_seconds_ = least_patience_seconds;
  ++revision_;  // Beforehand, since the engine may move on and then throw.
  history_.advance(generations, Checkpoint([&](double done) {
                     was_stopped = was_stopped || !keep_going.keep_going(done);
                     return !was_stopped;
                   }));
  if (document().generation() == before) --revision_;
  return was_stopped || document().generation() == before + generations;
}

bool Simulator::should_yield(double batch_start) {
  const bool could_serve = task_.sequence == 0 || task_.is_long_go_to();
  const bool has_queries = could_serve && mailbox_.request_count() > 0;
  if (exact_ || !(mailbox_.has_new_view() || has_queries)) return false;
  last_disturbed_seconds_ = clock_();
  if (last_disturbed_seconds_ - batch_start < patience_seconds_) return false;
  patience_seconds_ *= 4;
  return true;
}

bool Simulator::view_is_moving() const {
  return clock_() - last_disturbed_seconds_ < view_at_rest_seconds;
}

void Simulator::stop_at_empty_board() {
  playing_ = false;
  say(fmt::format("Stopped at generation {}: the board is empty",
                  format_count(document().generation())));
}

void Simulator::board_changed() {
  ++revision_;
  pacer_.forget_cost();
  frame_maker_.populations().disturb();
}

void Simulator::say(std::string text, Notice::Kind kind) {
  notices_.push_back({kind, std::move(text), task_.sequence});
}

double Simulator::frame_wait_seconds(bool has_time_to_spare) const {
  const bool is_stale = revision_ != published_revision_;
  const bool is_wanted = mailbox_.was_frame_collected() && (!playing_ || pacer_.is_on_step());
  if (!notices_.empty() || (exact_ && is_stale)) return 0;
  if (!mailbox_.has_new_view() && !(is_stale && is_wanted)) return for_ever;
  if (has_time_to_spare || exact_) return 0;
  const double share = mailbox_.has_new_view() ? moving_view_frame_share : routine_frame_share;
  return frame_time_.wait_seconds(clock_(), share, least_frame_rest_seconds);
}

void Simulator::publish() {
  const double start = clock_();
  const bool view_moved = mailbox_.has_new_view() && view_is_moving();
  const FrameRequest request = mailbox_.take_view(draft_.sequence);
  const bool is_serving = task_.sequence != 0;
  if (is_serving && !task_.has_let_others_pass) draft_.sequence = task_.sequence - 1;
  draft_.revision = published_revision_ = revision_;
  draft_.edit_count = edit_count_;
  const std::optional<Notice> failure =
      failure_of([&] { frame_maker_.fill(draft_, history_, request, playing_ || is_serving); });
  if (failure) {
    playing_ = false;
    draft_.view = {};
    say(failure->text, failure->kind);
  }
  if (playing_ && draft_.population.is_zero()) stop_at_empty_board();
  if (std::string warning = history_.take_warning(); !warning.empty()) say(std::move(warning));

  engine_name_ = draft_.engine;
  draft_.playing = playing_;
  draft_.generations_per_second = playing_ ? speed_.generations_per_second() : 0;
  draft_.progress = task_.progress;
  draft_.notices = std::exchange(notices_, {});
  mailbox_.publish(draft_, answers_);
  frame_time_.spent(start, clock_());
  if (view_moved) last_disturbed_seconds_ = clock_();
}

}  // namespace petri
