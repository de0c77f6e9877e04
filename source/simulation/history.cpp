#include "simulation/history.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace petri {
namespace {

// A keyframe is taken after this many times as much work as it costs, so they take 2% of the time.
constexpr double work_per_keyframe_cost = 50;
constexpr double least_work_per_keyframe_seconds = 0.01;
constexpr double snapshot_seconds_per_byte = 1.5e-9;
// Every piece of work counts for something, so that replays stay short on a coarse clock.
constexpr double least_work_seconds = 2e-4;
// A window being dragged to a new size is one thing to undo.
constexpr double same_refit_seconds = 0.7;

}  // namespace

History::History(const NewBoard& board, const EngineOptions& options, std::size_t budget_bytes,
                 Clock clock, const Checkpoint& checkpoint)
    : clock_(std::move(clock)), journal_(budget_bytes), now_{Document(board, options, checkpoint)} {
  journal_.restart(board.world.generation);
  const DocumentState start{.board = board, .origin = board.soup};
  const double bytes = start.memory_bytes();
  if (bytes <= journal_.budget_bytes()) journal_.add_keyframe(0, {start, bytes});
}

void History::advance(const BigCount& generations, const Checkpoint& checkpoint) {
  const double start_seconds = clock_();
  const auto record = [&] {
    const BigCount& generation = document().generation();
    Run& run = journal_[now_.run];
    run.furthest = std::max(run.furthest, generation);
    const bool passed_next_change =
        now_.run < last_run_of_timeline_ && generation > journal_[now_.run + 1].made_at;
    if (passed_next_change) last_run_of_timeline_ = now_.run;
  };
  try {
    document().advance(generations, checkpoint);
  } catch (...) {
    record();
    throw;
  }
  record();
  add_work(now_, clock_() - start_seconds);
}

void History::change(const Change& change, const Checkpoint& checkpoint) {
  const double start_seconds = clock_();
  const auto* const reshape = std::get_if<Reshape>(&change);
  const bool goes_on_refitting = is_refit(change) && journal_[now_.run].is_refit() &&
                                 start_seconds - last_change_seconds_ < same_refit_seconds;
  Run run{.made_at = document().generation(),
          .joins_previous = goes_on_refitting || (reshape != nullptr && reshape->came_with_rule)};
  if (const auto* state = std::get_if<DocumentState>(&change)) {
    run.keyframes.push_back({*state, state->memory_bytes(), now_.work_seconds});
  } else {
    run.change = change;
    run.change_bytes = petri::memory_bytes(change);
  }
  apply(document(), change, checkpoint);

  const bool is_new_board = !run.change;
  const bool had_start = journal_.has_start();
  run.first = run.furthest = run.left_at = document().generation();
  journal_.branch(now_.run, std::move(run));
  now_.run = last_run_of_timeline_ = journal_.size() - 1;
  undone_from_.reset();
  last_change_seconds_ = clock_();
  if (is_new_board) {
    now_.unkept_seconds = keyframe_cost_seconds_ = 0;
    has_warned_ = false;
  }
  if (now_.run == 0) {
    if (had_start) has_warned_ = false;  // Losing the way back is news, whatever was said before.
    warn_once(fmt::format("That cannot be undone: it is too large for the {} that history may keep",
                          format_bytes(journal_.budget_bytes())));
  }
  if (!is_new_board) add_work(now_, last_change_seconds_ - start_seconds);
}

bool History::can_undo() const {
  return now_.run > 0 || (journal_.has_start() && now_.document.generation() > journal_[0].first);
}

bool History::can_redo() const {
  return undone_from_ || now_.run + 1 < journal_.size();
}

void History::undo(const Checkpoint& checkpoint) {
  if (!can_undo()) return;
  if (now_.run == 0) {
    const BigCount from = document().generation();
    go(0, journal_[0].first, checkpoint);
    undone_from_ = from;
  } else {
    const std::size_t left = now_.run;
    std::size_t undone = left;
    // The change that began the first run has been forgotten, even if the second was one with it.
    while (undone > 1 && journal_[undone].joins_previous) --undone;
    go(undone - 1, journal_[undone].made_at, checkpoint);
    // Redo comes back to this run, even if it lies amid refits that were one.
    if (left + 1 < journal_.size()) journal_[left + 1].joins_previous = false;
  }
  last_run_of_timeline_ = now_.run;
}

void History::redo(const Checkpoint& checkpoint) {
  if (undone_from_) {
    go(0, *undone_from_, checkpoint);
    undone_from_.reset();
  } else if (can_redo()) {
    std::size_t run = now_.run + 1;
    while (run + 1 < journal_.size() && journal_[run + 1].joins_previous) ++run;
    go(run, journal_[run].left_at, checkpoint);
    last_run_of_timeline_ = std::max(last_run_of_timeline_, run);
  }
}

std::size_t History::first_run_of_timeline() const {
  std::size_t run = now_.run;
  while (journal_[run].change) --run;
  return run;
}

Timeline History::timeline() const {
  if (!journal_.has_start()) return {now_.document.generation(), now_.document.generation()};
  return {journal_[first_run_of_timeline()].first, journal_[last_run_of_timeline_].furthest};
}

void History::approach(const BigCount& generation, const Checkpoint& checkpoint) {
  const Timeline range = timeline();
  const BigCount target = std::clamp(generation, range.first, range.last);
  if (target == document().generation()) return;
  std::size_t run = last_run_of_timeline_;
  while (journal_[run].first > target) --run;
  if (run == now_.run && target > document().generation()) {
    const Keyframe* ahead = journal_[run].keyframe_for(target);
    const bool saves_time = ahead != nullptr && ahead->generation() > document().generation() &&
                            ahead->work_seconds - now_.work_seconds > 2 * keyframe_cost_seconds_;
    if (!saves_time) return;
  }
  go(run, target, checkpoint);
}

void History::rewind(const Checkpoint& checkpoint) {
  if (!journal_.has_start()) return;
  const Topology topology = document().topology();
  std::size_t run = now_.run;
  while (journal_[run].is_refit()) --run;
  if (journal_[run].first == document().generation()) return;
  go(run, journal_[run].first, checkpoint);
  if (document().topology() != topology) change(Reshape{topology, true}, checkpoint);
}

void History::go(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint) {
  const auto end_of = [&](std::size_t index) -> const BigCount& {
    return index == run ? generation : journal_[index + 1].made_at;
  };
  std::size_t start = run;
  while (journal_[start].keyframe_for(end_of(start)) == nullptr) --start;
  const Keyframe& keyframe = *journal_[start].keyframe_for(end_of(start));

  // Progress goes by generations; filling the engine counts for a few.
  constexpr double start_generations = 16;
  const BigCount from = keyframe.generation();
  const auto fraction_at = [&](const BigCount& reached) {
    return (start_generations + (reached - from).to_double()) /
           (start_generations + (generation - from).to_double());
  };
  Cursor cursor{
      Document(keyframe.state, document().options(), checkpoint.stage(0, fraction_at(from))), start,
      keyframe.work_seconds};
  while (true) {
    const double reached = fraction_at(end_of(cursor.run));
    replay_until(cursor, end_of(cursor.run),
                 checkpoint.stage(fraction_at(cursor.document.generation()), reached));
    if (cursor.run == run) break;
    const double start_seconds = clock_();
    const std::optional<Change>& change = journal_[++cursor.run].change;
    if (change) apply(cursor.document, *change, checkpoint.stage(reached, reached));
    add_work(cursor, clock_() - start_seconds);
  }

  if (run != now_.run) {
    journal_[now_.run].left_at = document().generation();
    undone_from_.reset();
  }
  now_ = std::move(cursor);
}

// Goes by ever smaller powers of two, which suits HashLife and leaves keyframes ever closer to the
// end, so that the next step back is quick.
void History::replay_until(Cursor& cursor, const BigCount& generation,
                           const Checkpoint& checkpoint) {
  const double total = (generation - cursor.document.generation()).to_double();
  while (cursor.document.generation() < generation) {
    const BigCount left = generation - cursor.document.generation();
    const BigCount piece = BigCount::power_of_two(std::max((left - 1).bit_width() - 1, 0));
    const BigCount expected = cursor.document.generation() + piece;
    const Checkpoint stage =
        checkpoint.stage(1 - left.to_double() / total, 1 - (left - piece).to_double() / total);
    stage.throw_if_stopped(0);
    const double start_seconds = clock_();
    cursor.document.advance(piece, stage);
    if (cursor.document.generation() != expected) throw Cancelled();
    add_work(cursor, clock_() - start_seconds);
  }
}

void History::add_work(Cursor& cursor, double seconds) {
  cursor.work_seconds += std::max(seconds, least_work_seconds);
  cursor.unkept_seconds += std::max(seconds, least_work_seconds);
  if (cursor.unkept_seconds >=
      std::max(least_work_per_keyframe_seconds, work_per_keyframe_cost * keyframe_cost_seconds_)) {
    keep_if_worthwhile(cursor);
  }
}

void History::keep_if_worthwhile(Cursor& cursor) {
  const double start_seconds = clock_();
  const double expected_bytes = cursor.document.snapshot_bytes();
  const double expected_seconds = expected_bytes * snapshot_seconds_per_byte;
  if (cursor.unkept_seconds < work_per_keyframe_cost * expected_seconds) {
    keyframe_cost_seconds_ = expected_seconds;
    return;
  }
  bool kept = false;
  if (expected_bytes <= journal_.largest_keyframe_bytes()) {
    try {
      Keyframe keyframe{.state = cursor.document.state(), .work_seconds = cursor.work_seconds};
      keyframe.bytes = keyframe.state.memory_bytes();
      kept = keyframe.bytes <= journal_.largest_keyframe_bytes();
      if (kept) journal_.add_keyframe(cursor.run, std::move(keyframe));
    } catch (const MemoryError&) {
      kept = false;
    }
  }
  if (!kept) {
    warn_once(journal_.has_start()
                  ? "The board is too large for history to keep copies, so going back will be slow"
                  : "The board is too large for history to keep, so there is no going back");
  }
  cursor.unkept_seconds = 0;
  keyframe_cost_seconds_ = clock_() - start_seconds;
}

void History::warn_once(std::string text) {
  if (!std::exchange(has_warned_, true)) warning_ = std::move(text);
}

}  // namespace petri
