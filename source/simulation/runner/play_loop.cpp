#include "simulation/runner/play_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "base/short_count.h"

namespace petri {
namespace {

// The share of the time that play may take while it has nothing new to show.
constexpr double idle_play_share = 0.03;

}  // namespace

void PlayLoop::set_playing(bool playing) {
  if (playing && !playing_) restart();
  playing_ = playing;
  waits_for_cells_ = false;
  if (!playing && std::exchange(slowed_at_seconds_, std::nullopt)) send_pace();
}

void PlayLoop::set_pace(const Pace& pace) {
  pace_ = pace;
  slowed_at_seconds_.reset();
  send_pace();
}

void PlayLoop::set_feeder(Feeder feeder) {
  const bool was_fed = std::exchange(feeder_, std::move(feeder)) != nullptr;
  if (was_fed != (feeder_ != nullptr)) send_pace();
  if (feeder_ && waits_for_cells_) set_playing(true);
}

void PlayLoop::pour(const PourMove& move, Sequence request) {
  const bool was_held = pour_.is_held();
  pour_.move(move, request);
  if (!was_held) send_pace();
  if (gains_life() && waits_for_cells_) set_playing(true);
}

HeldPour PlayLoop::release_pour() {
  HeldPour held = pour_;
  pour_.release();
  send_pace();
  return held;
}

double PlayLoop::allowed_speed() const {
  const double fed_limit =
      std::max(fastest_fed_speed, fastest_watched_steps * pace_.step.to_double());
  const double speed = is_fed() ? std::min(pace_.speed, fed_limit) : pace_.speed;
  if (!slowed_at_seconds_) return speed;
  return std::min(speed, slowed_speed(pace_, parts_.clock() - *slowed_at_seconds_));
}

void PlayLoop::send_pace() {
  pacer_.set_pace({allowed_speed(), pace_.step}, parts_.clock());
}

// A board that is too large to run fast has no need of it.
void PlayLoop::slow_down() {
  const double engine_speed = engine_speed_.generations_per_second();
  const Pace reached{engine_speed > 0 ? std::min(pace_.speed, engine_speed) : pace_.speed,
                     pace_.step};
  if (!(playing_ || waits_for_cells_) || !reached.is_blurred()) return;
  slowed_at_seconds_ = parts_.clock();
  send_pace();
  restart();
}

void PlayLoop::climb_back() {
  if (!slowed_at_seconds_) return;
  if (parts_.clock() - *slowed_at_seconds_ >= slow_down_seconds) slowed_at_seconds_.reset();
  pacer_.set_speed(allowed_speed());
}

void PlayLoop::restart() {
  pacer_.restart(parts_.clock());
  speed_ = SpeedMeter(parts_.clock());
  engine_speed_ = SpeedMeter(engine_seconds_);
}

void PlayLoop::note_change() {
  if (std::exchange(slows_after_change_, false)) slow_down();
  forget_cost();
  engine_speed_ = SpeedMeter(engine_seconds_);
  parts_.settle_watch.disturb();
  parts_.picture_notes.forget_glimpses();
}

void PlayLoop::stop_at_empty_board() {
  const BigCount& generation = parts_.session.document().generation();
  waits_for_cells_ = std::exchange(playing_, false);
  parts_.outbox.say(
      waits_for_cells_ && generation.is_zero()
          ? "The board is empty, and runs when you draw on it"
          : fmt::format("Stopped at generation {}: the board is empty", short_count(generation)));
}

double PlayLoop::wait_seconds() const {
  if (!is_moving() || has_stopped_counting_) return endless_wait_seconds;
  const double now = parts_.clock();
  if (!is_idle_) return pacer_.wait_seconds(now);
  const double least_rest_seconds =
      pace_.speed == uncapped_speed ? parts_.policy.idle_frame_seconds / 4 : 0;
  return std::max(pacer_.wait_seconds(now),
                  play_time_.wait_seconds(now, idle_play_share, least_rest_seconds));
}

bool PlayLoop::play_batch() {
  const Clock& clock = parts_.clock;
  const Mailbox& mailbox = parts_.mailbox;
  Document& document = parts_.session.document();
  const double start = clock();
  const BigCount before = document.generation();
  const BatchLimits limits = parts_.batch_limits();
  BackgroundWork work{start, mailbox.cancellations()};
  const Checkpoint keep_going([&](double) {
    if (mailbox.is_closed() || mailbox.has_commands()) return false;
    if (const std::optional<Progress> progress = document.engine().background_work())
      return show(work, *progress);
    if (mailbox.has_work() && parts_.patience.has_run_out(start)) return false;
    return !pacer_.is_overdue(clock() - start, limits);
  });
  const BigCount batch = pacer_.batch();
  glimpsing_until_seconds_ = glimpsing_deadline(start);
  bool lived = true;
  const std::optional<Failure> failure = failure_of([&] {
    parts_.session.history().forget_feedings_ahead();
    open_pour();
    lived = is_fed() ? advance_fed(batch, keep_going) : advance(batch, keep_going);
  });
  if (!lived && !gains_life()) stop_at_empty_board();
  if (failure) {
    stop();
    parts_.outbox.say(failure->text_for_player(), Notice::Kind::Error);
  }
  const BigCount played = document.generation() - before;
  pacer_.played(lived ? played : batch, start, clock(), limits);
  climb_back();
  play_time_.spent(start, clock());
  unmetered_generations_ += last_batch_generations_ = played.to_double();
  engine_speed_.add(last_batch_generations_, engine_seconds_ += clock() - start);
  const bool has_found_ash = pace_.is_blurred() && !failure && !is_fed() && look_for_ash();
  return end(work) || has_found_ash;
}

bool PlayLoop::look_for_ash() {
  constexpr double longest_seconds = 0.1;
  const double deadline = parts_.clock() + longest_seconds;
  return parts_.settle_watch.look_for_ash(
      parts_.session.document(), Checkpoint([&](double) { return parts_.clock() < deadline; }));
}

// Also after anything else that the player has done with the tool held, such as an undo.
void PlayLoop::open_pour() {
  if (pour_.is_held() && !parts_.session.history().is_in_pour(pour_.id()))
    parts_.session.pour({}, pour_.id());
}

// Glimpses get a share of a batch's time, and none once play is well behind, so they never slow it.
double PlayLoop::glimpsing_deadline(double now_seconds) const {
  constexpr double share = 0.6;
  constexpr double slowest_glimpsed_speed = 200;
  // Faster, sparks and their ships would cover a fed board within a frame.
  constexpr double fastest_fed_glimpsed_speed = 1 << 14;
  if (feeder_ && pace_.speed > fastest_fed_glimpsed_speed) return now_seconds;
  const double batch_seconds = pacer_.batch_interval_seconds();
  const bool is_wanted = batch_seconds > 0 && parts_.picture_notes.wants_glimpses() &&
                         pace_.step == 1 && !is_idle_ &&
                         pacer_.batch().to_double() >= slowest_glimpsed_speed * batch_seconds &&
                         !parts_.session.document().engine().pacing().prefers_long_steps;
  const bool is_behind =
      -pacer_.wait_seconds(now_seconds) > share * parts_.policy.longest_backlog_seconds;
  return now_seconds + (is_wanted && !is_behind ? share * batch_seconds : 0);
}

// A glider moves a cell in four generations, and at two cells its glimpses still touch.
bool PlayLoop::advance(const BigCount& generations, const Checkpoint& keep_going) {
  Document& document = parts_.session.document();
  const BigCount end = document.generation() + generations;
  const BigCount stride = pace_.speed > 4096 ? 8 : 4;
  while (document.generation() < end && parts_.clock() < glimpsing_until_seconds_) {
    const BigCount next = std::min(end, document.generation() + stride);
    if (!advance_unseen(next - document.generation(), keep_going)) return false;
    if (document.generation() != next) return true;
    const double start = parts_.clock();
    parts_.picture_notes.glimpse(document.engine());
    engine_seconds_ -= parts_.clock() - start;
    if (!keep_going.keep_going(0)) return true;
  }
  return document.generation() == end || advance_unseen(end - document.generation(), keep_going);
}

bool PlayLoop::advance_unseen(const BigCount& generations, const Checkpoint& keep_going) {
  parts_.patience.begin_batch();
  // At top speed, a glider that skipped whole laps would seem to stand still.
  return parts_.session.advance(generations, keep_going, {.is_allowed = false});
}

// New life comes near the end of a long batch, so that a frame shows it while it is young.
bool PlayLoop::advance_fed(const BigCount& generations, const Checkpoint& keep_going) {
  constexpr double longest_feeding_seconds = 0.25;
  const Document& document = parts_.session.document();
  const BigCount young = generations > 16 ? BigCount(8) : generations;
  const BigCount feeding_at = document.generation() + generations - young;
  const bool lived = young == generations || advance(generations - young, keep_going);
  // Each move of a pour may break a batch off, and must still be seen.
  if (lived && document.generation() != feeding_at && !pour_.is_held()) return true;
  if (!lived && !gains_life()) return false;
  // The moment that the batch was due, so that those which catch up each have a stretch of their
  // own.
  const double clock = parts_.clock();
  const double now = std::max(fed_seconds_, clock + std::min(0.0, pacer_.wait_seconds(clock)));
  const double from = std::max(std::exchange(fed_seconds_, now), now - longest_feeding_seconds);
  const FeedingTime time{from, now, generations.to_double()};
  const Poured poured = pour_.take();
  parts_.session.history().feed(feeder_, time, poured);
  parts_.picture_notes.note_poured(poured);
  if (feeder_ && parts_.picture_notes.wants_feedings())
    parts_.picture_notes.note_feeding((*feeder_)(time));
  parts_.settle_watch.disturb();
  return advance(young, keep_going) && lived;
}

// It gives way to whatever the player does.
bool PlayLoop::keep_on_disk_if_due() {
  const Mailbox& mailbox = parts_.mailbox;
  History& history = parts_.session.history();
  if (!parts_.is_on_show() || !history.is_disk_keyframe_due() || mailbox.request_count() > 0)
    return false;
  BackgroundWork work{parts_.clock(), mailbox.cancellations()};
  history.keep_on_disk(Checkpoint([&](double done) {
    return show(work, {"Keeping a moment to step back to", done}) && !mailbox.is_closed() &&
           !mailbox.has_work();
  }));
  return end(work);
}

bool PlayLoop::show(BackgroundWork& work, const Progress& progress) {
  constexpr double unshown_seconds = 0.4;
  const double now = parts_.clock();
  const double due_seconds = work.shown_seconds ? *work.shown_seconds + progress_interval_seconds
                                                : work.start_seconds + unshown_seconds;
  if (now >= due_seconds) {
    work.shown_seconds = now;
    parts_.mailbox.publish_progress(progress);
  }
  return parts_.mailbox.cancellations() == work.cancellations;
}

// Play would only begin it again, so stopping it pauses.
bool PlayLoop::end(const BackgroundWork& work) {
  if (!work.shown_seconds) return false;
  if (parts_.mailbox.cancellations() != work.cancellations) set_playing(false);
  return true;
}

void PlayLoop::react_to(const Frame& frame) {
  if (playing_ && !gains_life() && frame.population.is_zero()) stop_at_empty_board();
  if (waits_for_cells_ && !frame.population.is_zero()) set_playing(true);
  speed_.add(std::exchange(unmetered_generations_, 0), parts_.clock());
  if (is_moving()) pinpoint_settling();
  const SettleWatch& watch = parts_.settle_watch;
  is_idle_ =
      is_moving() && !is_fed() && (pace_.is_blurred() ? watch.is_repeating() : watch.is_still());
  const bool stops = is_idle_ && (pace_.is_blurred() ? watch.is_final(frame.generation)
                                                     : watch.is_proved_still(pace_.step));
  if (std::exchange(has_stopped_counting_, stops) && !stops) restart();
}

void PlayLoop::pinpoint_settling() {
  constexpr double longest_seconds = 1;
  const double deadline = parts_.clock() + longest_seconds;
  bool gave_way = false;
  parts_.settle_watch.pinpoint(parts_.session.history(), Checkpoint([&](double) {
                                 gave_way = gave_way || parts_.mailbox.has_work();
                                 return parts_.clock() < deadline && !gave_way &&
                                        !parts_.is_turn_over(turn_grace_seconds);
                               }));
  if (gave_way) parts_.settle_watch.pinpoint_again();
}

void PlayLoop::describe(Frame& frame) const {
  frame.playing = playing_;
  frame.is_fed = is_fed();
  frame.poured_through = pour_.taken_through();
  frame.waits_for_cells = waits_for_cells_;
  frame.is_idle = is_idle();
  const bool counts = is_moving() && !has_stopped_counting_;
  frame.is_slowed = counts && slowed_at_seconds_;
  frame.generations_per_second = counts ? speed_.generations_per_second() : 0;
  const double engine_speed = counts ? engine_speed_.generations_per_second() : 0;
  frame.seconds_per_generation = engine_speed > 0 ? 1 / engine_speed : 0;
  // The meter would lag behind the climb.
  if (frame.is_slowed) {
    frame.generations_per_second =
        engine_speed > 0 ? std::min(allowed_speed(), engine_speed) : allowed_speed();
  }
}

}  // namespace petri
