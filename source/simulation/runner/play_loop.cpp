#include "simulation/runner/play_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/failure.h"
#include "base/text.h"

namespace petri {
namespace {

// The share of the time that play may take while it has nothing new to show.
constexpr double idle_play_share = 0.03;
// Up to this many steps a second, oscillators are there to be watched.
constexpr double fastest_watched_steps = 120;

}  // namespace

void PlayLoop::set_playing(bool playing) {
  if (playing && !playing_) restart();
  playing_ = playing;
  waits_for_cells_ = false;
}

void PlayLoop::set_pace(const Pace& pace) {
  pace_ = pace;
  send_pace();
}

void PlayLoop::set_feeder(Feeder feeder) {
  const bool was_fed = std::exchange(feeder_, std::move(feeder)) != nullptr;
  if (was_fed != (feeder_ != nullptr)) send_pace();
  if (feeder_ && waits_for_cells_) set_playing(true);
}

void PlayLoop::send_pace() {
  const double limit = std::max(fastest_fed_speed, fastest_watched_steps * pace_.step.to_double());
  pacer_.set_pace({feeder_ ? std::min(pace_.speed, limit) : pace_.speed, pace_.step},
                  parts_.clock());
}

void PlayLoop::restart() {
  pacer_.restart(parts_.clock());
  speed_ = SpeedMeter(parts_.clock());
  engine_speed_ = SpeedMeter(engine_seconds_);
}

void PlayLoop::note_change() {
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
          : fmt::format("Stopped at generation {}: the board is empty", format_count(generation)));
}

double PlayLoop::wait_seconds() const {
  if (!is_moving()) return endless_wait_seconds;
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
  const BatchLimits limits = BatchLimits::of(document.engine().pacing());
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
    lived = feeder_ ? advance_fed(batch, keep_going) : advance(batch, keep_going);
  });
  if (!lived && !feeder_) stop_at_empty_board();
  if (failure) {
    stop();
    parts_.outbox.say(failure->text_for_player(), Notice::Kind::Error);
  }
  const BigCount played = document.generation() - before;
  pacer_.played(lived ? played : batch, start, clock(), limits);
  play_time_.spent(start, clock());
  unmetered_generations_ += last_batch_generations_ = played.to_double();
  engine_speed_.add(last_batch_generations_, engine_seconds_ += clock() - start);
  return end(work);
}

// Glimpses get a share of the time that the pace leaves free, so they never slow play down.
double PlayLoop::glimpsing_deadline(double now_seconds) const {
  constexpr double slowest_glimpsed_speed = 200;
  // Faster, sparks and their ships would cover a fed board within a frame.
  constexpr double fastest_fed_glimpsed_speed = 1 << 14;
  if (feeder_ && pace_.speed > fastest_fed_glimpsed_speed) return now_seconds;
  const double batch_seconds = pacer_.batch_interval_seconds();
  const bool is_wanted = batch_seconds > 0 && parts_.picture_notes.wants_glimpses() &&
                         pace_.step == 1 && !is_idle_ &&
                         pacer_.batch().to_double() >= slowest_glimpsed_speed * batch_seconds &&
                         !parts_.session.document().engine().pacing().prefers_long_steps;
  if (!is_wanted) return now_seconds;
  return now_seconds + pacer_.wait_seconds(now_seconds) +
         parts_.policy.glimpsing_share * batch_seconds;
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
  if (lived && document.generation() != feeding_at) return true;
  const double now = parts_.clock();
  const double from = std::max(std::exchange(fed_seconds_, now), now - longest_feeding_seconds);
  const FeedingTime time{from, now, generations.to_double()};
  parts_.session.history().feed(feeder_, time);
  if (parts_.picture_notes.wants_feedings()) parts_.picture_notes.note_feeding((*feeder_)(time));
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
  if (playing_ && !feeder_ && frame.population.is_zero()) stop_at_empty_board();
  if (waits_for_cells_ && !frame.population.is_zero()) set_playing(true);
  speed_.add(std::exchange(unmetered_generations_, 0), parts_.clock());
  if (is_moving()) pinpoint_settling();
  const SettleWatch& watch = parts_.settle_watch;
  const bool is_blurred = pace_.speed > fastest_watched_steps * pace_.step.to_double();
  is_idle_ = is_moving() && !feeder_ && (is_blurred ? watch.is_repeating() : watch.is_still());
}

void PlayLoop::pinpoint_settling() {
  constexpr double longest_seconds = 1;
  const double deadline = parts_.clock() + longest_seconds;
  parts_.settle_watch.pinpoint(parts_.session.history(), Checkpoint([&](double) {
                                 return parts_.clock() < deadline && !parts_.mailbox.has_work();
                               }));
}

void PlayLoop::describe(Frame& frame) const {
  frame.playing = playing_;
  frame.is_fed = feeder_ != nullptr;
  frame.waits_for_cells = waits_for_cells_;
  frame.is_idle = is_idle();
  frame.generations_per_second = is_moving() ? speed_.generations_per_second() : 0;
  const double engine_speed = is_moving() ? engine_speed_.generations_per_second() : 0;
  frame.seconds_per_generation = engine_speed > 0 ? 1 / engine_speed : 0;
}

}  // namespace petri
