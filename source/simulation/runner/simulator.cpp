#include "simulation/runner/simulator.h"

#include <fmt/format.h>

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
// A huge board gets a picture at least this often, if that is within the larger share.
constexpr double most_unseen_generations = 32;
constexpr double huge_board_frame_share = 0.16;
constexpr double huge_board_frame_seconds = 0.1;

constexpr double least_patience_seconds = 0.016;
constexpr double view_at_rest_seconds = 0.3;
// The share of the time that play may take while it has nothing new to show.
constexpr double resting_play_share = 0.03;
constexpr double longest_pinpointing_seconds = 1;
// Up to this many steps a second, oscillators are there to be watched.
constexpr double fastest_watched_steps = 120;

}  // namespace

Simulator::Simulator(const NewBoard& board, const RunnerOptions& options, Mailbox& mailbox,
                     const Checkpoint& checkpoint)
    : clock_(options.clock),
      policy_(options.pacing),
      mailbox_(mailbox),
      history_(board, options.engine, options.history_budget_bytes, clock_, checkpoint,
               options.history_disk, {options.save, options.last_edit}),
      pacer_(policy_),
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

  if (play_wait_seconds() <= 0) play();
  if (mailbox_.is_closed()) return 0;
  if (frame_wait_seconds(play_wait_seconds() > 0) <= 0) publish();
  if (is_on_show() && history_.is_disk_keyframe_due() && mailbox_.request_count() == 0)
    keep_on_disk();
  return std::min(play_wait_seconds(), frame_wait_seconds(true));
}

bool Simulator::show_chore(Chore& chore, const Progress& progress) {
  constexpr double long_chore_seconds = 0.4;
  const double now = clock_();
  if (now >= chore.start_seconds + long_chore_seconds &&
      now >= chore.shown_seconds.value_or(-for_ever) + progress_interval_seconds) {
    chore.shown_seconds = now;
    mailbox_.publish_progress(progress);
  }
  return mailbox_.cancellations() == chore.cancellations;
}

// Play would only begin it again, so stopping it pauses.
void Simulator::end_chore(const Chore& chore) {
  if (!chore.shown_seconds) return;
  if (mailbox_.cancellations() != chore.cancellations) set_playing(false);
  publish();
}

// It gives way to whatever the player does.
void Simulator::keep_on_disk() {
  Chore chore{clock_(), mailbox_.cancellations()};
  history_.keep_on_disk(Checkpoint([&](double done) {
    return show_chore(chore, {"Keeping a moment to step back to", done}) && !mailbox_.is_closed() &&
           mailbox_.request_count() == 0 && !mailbox_.has_new_view();
  }));
  end_chore(chore);
}

void Simulator::serve(Request request) {
  task_ = {.sequence = request.sequence,
           .kind = request.kind,
           .label = request.label,
           .start_seconds = clock_()};
  const std::optional<Failure> failure = failure_of([&] {
    const Checkpoint checkpoint([this](double done) { return keep_serving(done); });
    if (request.needs_cells) restore_cells(checkpoint);
    request.work(*this, checkpoint);
  });
  const bool gave_way = task_.is_journey && !mailbox_.is_cancelled(task_.sequence);
  if (!failure) {
    if (request.done) answers_.push_back(std::move(request.done));
  } else if (request.failed) {
    answers_.emplace_back([failed = std::move(request.failed), what = *failure] { failed(what); });
  } else if (!failure->is_cancelled()) {
    say(failure->text_for_player(), Notice::Kind::Error);
  } else if (!gave_way) {
    say(task_.label + ": cancelled");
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
    // A query leaves the board whole, so the player can look round while it is being saved.
    if (task_.kind == Request::Kind::Query && mailbox_.has_new_view() &&
        frame_wait_seconds(false) <= 0)
      publish();
    mailbox_.publish_progress(*task_.progress);
  }
  return !(task_.is_journey && mailbox_.is_superseded(task_.sequence));
}

void Simulator::rest(bool frees_cells) {
  rests_ = true;
  if (!frees_cells || !document().has_cells()) return;
  publish();  // The cells are counted while they are there.
  history_.free_cells();
}

void Simulator::resume(const Checkpoint& checkpoint) {
  if (std::exchange(rests_, false)) restart_play();
  restore_cells(checkpoint);
}

void Simulator::restore_cells(const Checkpoint& checkpoint) {
  if (document().has_cells()) return;
  std::string label = std::exchange(task_.label, "Bringing the board back");
  history_.restore_cells(checkpoint);
  task_.label = std::move(label);
  pacer_.forget_cost();
  restart_play();
}

void Simulator::restart_play() {
  pacer_.restart(clock_());
  speed_ = SpeedMeter(clock_());
  engine_speed_ = SpeedMeter(engine_seconds_);
}

void Simulator::set_playing(bool playing) {
  if (playing && !playing_) restart_play();
  playing_ = playing;
  waits_for_cells_ = false;
}

void Simulator::set_pace(const Pace& pace) {
  pace_ = pace;
  send_pace();
}

void Simulator::set_feeder(Feeder feeder) {
  const bool was_fed = std::exchange(feeder_, std::move(feeder)) != nullptr;
  if (was_fed != (feeder_ != nullptr)) send_pace();
  if (feeder_ && waits_for_cells_) set_playing(true);
}

void Simulator::send_pace() {
  const double limit = std::max(fastest_fed_speed, fastest_watched_steps * pace_.step.to_double());
  pacer_.set_pace({feeder_ ? std::min(pace_.speed, limit) : pace_.speed, pace_.step}, clock_());
}

void Simulator::change(const Change& change, const Checkpoint& checkpoint) {
  const std::uint64_t board_id = document().save_state().board_id;
  history_.change(change, checkpoint);
  boards_left_paused_.erase(board_id);
  if (std::holds_alternative<NewBoard>(change) && !playing_ && !waits_for_cells_)
    boards_left_paused_.insert(board_id);
  if (!is_refit(change)) ++edit_count_;
  if (std::holds_alternative<NewBoard>(change)) frame_maker_.populations().clear();
  if (std::holds_alternative<PatternInfo>(change)) {
    ++revision_;
  } else {
    board_changed();
  }
}

void Simulator::undo(const Checkpoint& checkpoint, const std::function<void()>& if_no_change) {
  if (if_no_change && !history_.has_change_to_undo()) return answers_.push_back(if_no_change);
  if (!history_.can_undo()) return say("Nothing to undo");
  restore_cells(checkpoint);
  const std::uint64_t left_id = document().save_state().board_id;
  history_.undo(checkpoint);
  if (const std::uint64_t id = document().save_state().board_id;
      id != left_id && boards_left_paused_.contains(id))
    set_playing(false);
  frame_maker_.populations().clear();
  ++edit_count_;
  board_changed();
}

void Simulator::redo(const Checkpoint& checkpoint, const std::function<void()>& if_nothing) {
  if (if_nothing && !history_.can_redo()) return answers_.push_back(if_nothing);
  if (!history_.can_redo()) return say("Nothing to redo");
  restore_cells(checkpoint);
  history_.redo(checkpoint);
  frame_maker_.populations().clear();
  ++edit_count_;
  board_changed();
}

void Simulator::rewind(const Checkpoint& checkpoint) {
  set_playing(false);
  // Counted first, since the board may go back and then fail to refit.
  board_changed();
  history_.rewind(checkpoint);
}

void Simulator::go_to(const BigCount& generation, const Checkpoint& checkpoint) {
  set_playing(false);
  task_.is_journey = true;
  task_.label = fmt::format("Going to generation {}", format_count(generation));
  history_.approach(generation, checkpoint);
  board_changed();
  if (generation < document().generation()) {
    say(fmt::format("History begins at generation {}", format_count(document().generation())));
  }
  travel_forward(generation, checkpoint);
}

// In batches like those of uncapped play, so that the journey can be watched. An engine that
// prefers long steps gets all that is left, since working up to its best step can take ten times as
// long.
void Simulator::travel_forward(const BigCount& generation, const Checkpoint& checkpoint) {
  const double total = (generation - document().generation()).to_double();
  BatchSize size;
  while (document().generation() < generation) {
    const BigCount before = document().generation();
    const BigCount left = generation - before;
    const int exponent = std::min(size.exponent(), left.bit_width() - 1);
    const EnginePacing engine = document().engine().pacing();
    const BigCount batch = engine.prefers_long_steps ? left : BigCount::power_of_two(exponent);
    const Checkpoint stage =
        checkpoint.stage(1 - left.to_double() / total, 1 - (left - batch).to_double() / total);
    const double start = clock_();
    const Checkpoint keep_going(
        [&](double done) { return stage.keep_going(done) && !should_yield(start); });
    if (!advance(batch, keep_going)) return stop_at_empty_board();
    if (document().generation() == generation) return;
    const double fraction_done = (document().generation() - before).to_double() / batch.to_double();
    stage.throw_if_stopped(fraction_done);

    size.adapt(exponent, fraction_done, clock_() - start, BatchLimits::of(engine));
    if (task_.is_long_go_to() && mailbox_.request_count() > 0) serve_on_the_way();
    if (frame_wait_seconds(false) <= 0) publish();
    if (history_.is_disk_keyframe_due()) history_.keep_on_disk(stage.stage(1, 1));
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

double Simulator::play_wait_seconds() const {
  if (!playing_ || !is_on_show()) return for_ever;
  const double now = clock_();
  if (!is_resting_) return pacer_.wait_seconds(now);
  const double least_rest_seconds =
      pace_.speed == uncapped_speed ? policy_.resting_frame_seconds / 4 : 0;
  return std::max(pacer_.wait_seconds(now),
                  play_time_.wait_seconds(now, resting_play_share, least_rest_seconds));
}

void Simulator::play() {
  const double start = clock_();
  const BigCount before = document().generation();
  const BatchLimits limits = BatchLimits::of(document().engine().pacing());
  Chore chore{start, mailbox_.cancellations()};
  const Checkpoint keep_going([&](double) {
    if (mailbox_.is_closed() || mailbox_.has_commands()) return false;
    if (const std::optional<Progress> progress = document().engine().background_work())
      return show_chore(chore, *progress);
    return !should_yield(start) && !pacer_.is_overdue(clock_() - start, limits);
  });
  const BigCount batch = pacer_.batch();
  bool lived = true;
  const std::optional<Failure> failure = failure_of([&] {
    history_.forget_feedings_ahead();
    lived = feeder_ ? advance_fed(batch, keep_going) : advance(batch, keep_going);
  });
  if (!lived && !feeder_) stop_at_empty_board();
  if (failure) stop_after(*failure);
  const BigCount played = document().generation() - before;
  pacer_.played(lived ? played : batch, start, clock_(), limits);
  play_time_.spent(start, clock_());
  unmetered_generations_ += last_batch_generations_ = played.to_double();
  engine_speed_.add(last_batch_generations_, engine_seconds_ += clock_() - start);
  end_chore(chore);
}

// New life comes near the end of a long batch, so that a frame shows it while it is young.
bool Simulator::advance_fed(const BigCount& generations, const Checkpoint& keep_going) {
  constexpr double longest_feeding_seconds = 0.25;
  const BigCount young = generations > 16 ? BigCount(8) : generations;
  const BigCount feeding_at = document().generation() + generations - young;
  const bool lived = young == generations || advance(generations - young, keep_going);
  if (lived && document().generation() != feeding_at) return true;
  const double now = clock_();
  const double from = std::max(std::exchange(fed_seconds_, now), now - longest_feeding_seconds);
  history_.feed(feeder_, {from, now, generations.to_double()});
  frame_maker_.settle_watch().disturb();
  return advance(young, keep_going) && lived;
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
  if (!mailbox_.has_new_view() && !has_queries) return false;
  last_disturbed_seconds_ = clock_();
  if (last_disturbed_seconds_ - batch_start < patience_seconds_) return false;
  patience_seconds_ *= 4;
  return true;
}

bool Simulator::view_is_moving() const {
  return clock_() - last_disturbed_seconds_ < view_at_rest_seconds;
}

void Simulator::stop_at_empty_board() {
  waits_for_cells_ = std::exchange(playing_, false);
  if (waits_for_cells_ && document().generation().is_zero())
    return say("The board is empty, and runs when you draw on it");
  say(fmt::format("Stopped at generation {}: the board is empty",
                  format_count(document().generation())));
}

void Simulator::stop_after(const Failure& failure) {
  playing_ = false;
  say(failure.text_for_player(), Notice::Kind::Error);
}

void Simulator::board_changed() {
  ++revision_;
  pacer_.forget_cost();
  engine_speed_ = SpeedMeter(engine_seconds_);
  frame_maker_.settle_watch().disturb();
}

void Simulator::say(std::string text, Notice::Kind kind) {
  notices_.push_back({kind, std::move(text), task_.sequence});
}

double Simulator::frame_wait_seconds(bool has_time_to_spare) const {
  const bool is_stale = revision_ != published_revision_;
  const bool is_wanted = mailbox_.was_frame_collected() && (!playing_ || pacer_.is_on_step());
  if (!notices_.empty()) return 0;
  if (!mailbox_.has_new_view() && !(is_stale && is_wanted)) return for_ever;
  if (is_resting_ && !mailbox_.has_new_view()) {
    return frame_time_.wait_seconds(clock_(), routine_frame_share, policy_.resting_frame_seconds);
  }
  if (has_time_to_spare) return 0;
  const double share = mailbox_.has_new_view() ? moving_view_frame_share : routine_frame_share;
  const double routine_wait =
      frame_time_.wait_seconds(clock_(), share, policy_.least_frame_rest_seconds);
  if (unmetered_generations_ + last_batch_generations_ <= most_unseen_generations)
    return routine_wait;
  return std::min(routine_wait,
                  frame_time_.wait_seconds(
                      clock_(), huge_board_frame_share,
                      std::max(huge_board_frame_seconds, policy_.least_frame_rest_seconds)));
}

void Simulator::publish() {
  const double start = clock_();
  const bool view_moved = mailbox_.has_new_view() && view_is_moving();
  const FrameRequest request = mailbox_.take_view(draft_.sequence);
  const bool is_serving = task_.sequence != 0;
  if (is_serving && !task_.has_let_others_pass) draft_.sequence = task_.sequence - 1;
  draft_.revision = published_revision_ = revision_;
  draft_.edit_count = edit_count_;
  const std::optional<Failure> failure = failure_of([&] {
    if (!is_on_show()) return frame_maker_.fill_figures(draft_, history_);
    frame_maker_.fill(draft_, history_, request, playing_ || is_serving);
  });
  const double filling_seconds = clock_() - start;
  if (failure) {
    draft_.view = {};
    stop_after(*failure);
  }
  if (playing_ && !feeder_ && draft_.population.is_zero()) stop_at_empty_board();
  if (waits_for_cells_ && !draft_.population.is_zero()) set_playing(true);
  SettleWatch& watch = frame_maker_.settle_watch();
  const bool is_moving = playing_ && is_on_show();
  if (is_moving) {
    watch.pinpoint(history_, Checkpoint([&](double) {
                     return clock_() - start < longest_pinpointing_seconds &&
                            mailbox_.request_count() == 0 && !mailbox_.has_new_view();
                   }));
  }
  draft_.settling = watch.settling();
  const bool is_blurred = pace_.speed > fastest_watched_steps * pace_.step.to_double();
  is_resting_ = is_moving && !feeder_ && (is_blurred ? watch.is_repeating() : watch.is_still());
  if (std::string warning = history_.take_warning(); !warning.empty()) say(std::move(warning));

  speed_.add(std::exchange(unmetered_generations_, 0), start);
  draft_.playing = playing_;
  draft_.is_fed = feeder_ != nullptr;
  draft_.waits_for_cells = waits_for_cells_;
  draft_.is_resting = is_resting_;
  draft_.generations_per_second = is_moving ? speed_.generations_per_second() : 0;
  const double engine_speed = is_moving ? engine_speed_.generations_per_second() : 0;
  draft_.seconds_per_generation = engine_speed > 0 ? 1 / engine_speed : 0;
  draft_.progress = task_.progress;
  draft_.notices = std::exchange(notices_, {});
  mailbox_.publish(draft_, answers_);
  frame_time_.spent(clock_() - filling_seconds, clock_());
  if (view_moved) last_disturbed_seconds_ = clock_();
}

}  // namespace petri
