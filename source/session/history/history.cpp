#include "session/history/history.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace petri {
namespace {

// Whoever has gone back once is likely to go further, so a replay leaves more keyframes than play.
constexpr double replay_per_disk_keyframe_cost = 3;

DocumentState first_state(const NewBoard& board, const SaveState& save, const Journal& journal) {
  return {.board = board, .save = save, .last_edit = LastEdit(journal.largest_keyframe_bytes())};
}

// Null unless generations have followed it.
const NewBoard* earlier_edit(const NewBoard& board, const HistoryOptions& options) {
  const bool is_earlier =
      options.last_edit && options.last_edit->world.generation != board.world.generation;
  return is_earlier ? &*options.last_edit : nullptr;
}

DocumentState restored_state(const NewBoard& board, const HistoryOptions& options,
                             const Journal& journal) {
  DocumentState state = first_state(board, options.save, journal);
  if (const NewBoard* const edited = earlier_edit(board, options)) {
    state.last_edit.set_earlier(edited->world);
    state.last_edit.refit(board.world.topology);
  }
  return state;
}

}  // namespace

History::History(const NewBoard& board, const EngineOptions& engine, const HistoryOptions& options,
                 const Checkpoint& checkpoint)
    : clock_(options.clock),
      disk_folder_(options.disk.folder),
      journal_(options.budget_bytes, options.disk.budget_bytes),
      now_{Document(restored_state(board, options, journal_), engine, checkpoint)},
      last_change_id_(std::max(options.save.drawing_id, options.save.saved_drawing_id)) {
  journal_.restart(board.world.generation);
  if (keeps_nothing()) return;
  Keyframe start = keyframe_of_new_board(restored_state(board, options, journal_), checkpoint);
  if (const NewBoard* const edited = earlier_edit(board, options)) {
    begin_after(*edited, std::move(start), checkpoint);
  } else {
    begin_with(std::move(start));
  }
}

void History::begin_with(Keyframe keyframe) {
  journal_.restart(keyframe.generation());
  if (keyframe.bytes <= journal_.budget_bytes()) journal_.add_keyframe(0, std::move(keyframe));
}

void History::begin_after(NewBoard last_edit, Keyframe start, const Checkpoint& checkpoint) {
  last_edit.facts = start.state.board.facts;
  begin_with(keyframe_of_new_board(first_state(last_edit, start.state.save, journal_), checkpoint));
  Run run{.made_at = last_edit.world.generation, .follows_gap = true};
  run.first = run.furthest = run.left_at = start.generation();
  run.keyframes.push_back(std::move(start));
  journal_.branch(0, std::move(run));
  now_.run = last_run_of_timeline_ = journal_.size() - 1;
}

void History::apply_change(Cursor& cursor, const Change& change, std::uint64_t id,
                           const Checkpoint& checkpoint) const {
  std::optional<Reversal> reversal = apply(cursor.document, change, id, checkpoint);
  if (!reversal) return cursor.forget_reversals();
  const double bytes = reversal->edit.memory_bytes();
  if (cursor.reversal_bytes + bytes > journal_.budget_bytes()) cursor.forget_reversals();
  if (bytes > journal_.budget_bytes()) return;
  cursor.reversal_bytes += bytes;
  cursor.reversals.push_back(std::move(*reversal));
}

void History::advance(const BigCount& generations, const Checkpoint& checkpoint,
                      const Skipping& skipping) {
  if (keeps_nothing() && journal_[now_.run].feedings.empty())
    return document().advance(generations, checkpoint, skipping);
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
    advance(now_, generations, checkpoint, skipping);
  } catch (...) {
    record();
    throw;
  }
  record();
  add_work(now_, clock_() - start_seconds);
}

void History::advance(Cursor& cursor, const BigCount& generations, const Checkpoint& checkpoint,
                      const Skipping& skipping) {
  Document& document = cursor.document;
  const BigCount start = document.generation();
  const BigCount end = start + generations;
  const auto fraction_at = [&](const BigCount& generation) {
    return (generation - start).to_double() / generations.to_double();
  };
  const auto reaches = [&](const BigCount& generation) {
    const BigCount from = document.generation();
    if (from < generation) {
      cursor.forget_reversals();
      advance_unfed(cursor, generation - from,
                    checkpoint.stage(fraction_at(from), fraction_at(generation)), skipping);
    }
    return document.generation() == generation;
  };
  const Run& run = journal_[cursor.run];
  for (auto next = run.first_feeding_from(start);
       next != run.feedings.end() && next->generation < end; ++next) {
    if (!reaches(next->generation)) return;
    cursor.forget_reversals();
    next->apply_to(document);
    if (!checkpoint.keep_going(fraction_at(document.generation()))) return;
  }
  reaches(end);
}

// The run and the board tell each other what they know of its period.
void History::advance_unfed(Cursor& cursor, const BigCount& generations,
                            const Checkpoint& checkpoint, const Skipping& skipping) {
  Document& document = cursor.document;
  Run& run = journal_[cursor.run];
  const BigCount start = document.generation();
  if (const Repetition* const known = run.repetition_for(start)) document.assume(*known);
  const auto record = [&] {
    // It may date from before this run, or from before a feeding that changed no cell.
    if (const std::optional<Repetition> found = document.repetition())
      run.add_repetition({std::max(found->first, start), found->period});
  };
  try {
    document.advance(generations, checkpoint, skipping);
  } catch (...) {
    record();
    throw;
  }
  record();
}

void History::feed(Feeder feeder, const FeedingTime& time, Poured poured) {
  constexpr std::size_t feedings_between_weighings = 64;
  forget_future();
  const BigCount& generation = document().generation();
  if (journal_[now_.run].feedings.size() % feedings_between_weighings == 0 &&
      !journal_.has_room_for_feedings()) {
    journal_.end_with(now_.run);
    journal_.make_room_for_feedings(generation);
    now_.run = last_run_of_timeline_ = journal_.size() - 1;
  }
  journal_[now_.run].feedings.push_back({generation, std::move(feeder), time, std::move(poured)});
}

void History::forget_feedings_ahead() {
  const Run& run = journal_[now_.run];
  if (run.first_feeding_from(document().generation()) != run.feedings.end()) forget_future();
}

// A change that was made here or earlier can still be redone.
void History::forget_future() {
  const BigCount& generation = document().generation();
  journal_[now_.run].end_at(generation);
  if (now_.run + 1 < journal_.size() && journal_[now_.run + 1].made_at > generation)
    journal_.end_with(now_.run);
  last_run_of_timeline_ = now_.run;
  undone_from_.reset();
}

void History::change(const Change& change, const Checkpoint& checkpoint, std::uint64_t pour_id) {
  const std::uint64_t id = ++last_change_id_;
  const double start_seconds = clock_();
  const auto* const reshape = std::get_if<Reshape>(&change);
  Run run{.change = change,
          .change_id = id,
          .change_bytes = petri::memory_bytes(change),
          .made_at = document().generation(),
          .joins_previous = is_refit(change) || is_in_pour(pour_id) ||
                            (reshape != nullptr && reshape->came_with_rule),
          .pour_id = pour_id};
  // A new shape may move the labels.
  if (std::holds_alternative<PatternInfo>(change) || reshape != nullptr)
    run.info_before = document().facts().info;
  apply_change(now_, change, id, checkpoint);
  if (reshape != nullptr && run.info_before == document().facts().info) run.info_before.reset();

  const bool had_start = journal_.has_start();
  run.first = run.furthest = run.left_at = document().generation();
  journal_.branch(now_.run, std::move(run));
  now_.run = last_run_of_timeline_ = journal_.size() - 1;
  undone_from_.reset();
  if (now_.run == 0) {
    if (had_start) has_warned_ = false;  // Losing the way back is news, whatever was said before.
    warn_once(fmt::format("That cannot be undone: it is too large for the {} that history may keep",
                          format_bytes(journal_.budget_bytes())));
  }
  add_work(now_, clock_() - start_seconds);
}

void History::note_saved(const SaveRecord& record) {
  document().note_saved(record);
  journal_.for_each_state(
      [&](DocumentState& state) { record.tell(state.board.facts, state.save); });
}

void History::forget_path(const std::string& path) {
  document().forget_path(path);
  journal_.for_each_state(
      [&](DocumentState& state) { petri::forget_path(path, state.board.facts, state.save); });
}

void History::free_cells() {
  if (!journal_.has_start()) return;
  now_.forget_reversals();
  document().free_cells();
}

void History::restore_cells(const Checkpoint& checkpoint) {
  if (document().has_cells()) return;
  require_start();
  document().take_cells_from(cursor_at(now_.run, document().generation(), checkpoint).document);
}

void History::recover_on_cpu(const Checkpoint& checkpoint) {
  now_.forget_reversals();
  document().free_cells();
  document().set_engine(&auto_engine);
  require_start();
  const Run& run = journal_[now_.run];
  const Keyframe* const keyframe = run.keyframe_for(document().generation());
  now_ = cursor_at(now_.run, BigCount(keyframe != nullptr ? keyframe->generation() : run.first),
                   checkpoint);
}

void History::require_start() const {
  if (!journal_.has_start()) throw Error("the board's past is forgotten");
}

std::size_t History::last_run_but_refits() const {
  std::size_t run = now_.run;
  while (run > 0 && journal_[run].is_refit()) --run;
  return run;
}

bool History::can_undo() const {
  return last_run_but_refits() > 0 ||
         (journal_.has_start() && now_.document.generation() > journal_[0].first);
}

bool History::can_redo() const {
  return undone_from_ || now_.run + 1 < journal_.size();
}

bool History::has_change_to_undo() const {
  for (std::size_t run = now_.run; run > 0; --run) {
    if (!journal_[run].follows_gap && !journal_[run].is_refit()) return true;
  }
  return false;
}

void History::undo(const Checkpoint& checkpoint) {
  if (!can_undo()) return;
  PatternInfo info = document().facts().info;
  if (now_.run == 0) {
    const BigCount from = document().generation();
    go(0, journal_[0].first, checkpoint);
    undone_from_ = from;
  } else {
    const std::size_t left = now_.run;
    std::size_t undone = last_run_but_refits();
    // The change that began the first run has been forgotten, even if the second was one with it.
    while (undone > 1 && journal_[undone].joins_previous) --undone;
    if (undone == 0) {
      go(0, journal_[0].first, checkpoint);
    } else {
      for (std::size_t run = left; run >= undone; --run)
        info = journal_[run].info_before.value_or(info);
      if (undone != left || !undo_in_place(checkpoint))
        go(undone - 1, journal_[undone].made_at, checkpoint);
    }
    // Redo comes back to this run, even if a refit came after it.
    if (left + 1 < journal_.size()) journal_[left + 1].joins_previous = false;
  }
  last_run_of_timeline_ = now_.run;
  if (document().facts().info != info) keep_info(info, ++last_change_id_);
}

bool History::undo_in_place(const Checkpoint& checkpoint) {
  if (now_.reversals.empty()) return false;
  document().take_back(now_.reversals.back(), checkpoint);
  now_.reversal_bytes -= now_.reversals.back().edit.memory_bytes();
  now_.reversals.pop_back();
  journal_[now_.run--].left_at = document().generation();
  return true;
}

bool History::redo_in_place(std::size_t run, const Checkpoint& checkpoint) {
  const Run& next = journal_[run];
  const BigCount generation = document().generation();
  if (run != now_.run + 1 || !next.change || next.made_at != generation ||
      next.left_at != generation)
    return false;
  if (!std::holds_alternative<Edit>(*next.change) &&
      !std::holds_alternative<PatternInfo>(*next.change))
    return false;
  apply_change(now_, *next.change, next.change_id, checkpoint);
  journal_[now_.run++].left_at = generation;
  return true;
}

void History::redo(const Checkpoint& checkpoint) {
  PatternInfo info = document().facts().info;
  if (undone_from_) {
    go(0, *undone_from_, checkpoint);
    undone_from_.reset();
  } else if (can_redo()) {
    std::size_t run = now_.run + 1;
    bool renames = journal_[run].info_before.has_value();
    while (run + 1 < journal_.size() && journal_[run + 1].joins_previous)
      renames |= journal_[++run].info_before.has_value();
    if (!redo_in_place(run, checkpoint)) go(run, journal_[run].left_at, checkpoint);
    last_run_of_timeline_ = std::max(last_run_of_timeline_, run);
    if (renames) info = document().facts().info;
  }
  if (document().facts().info != info) keep_info(info, ++last_change_id_);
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

std::optional<BigCount> History::edited_at() const {
  for (std::size_t index = now_.run;; --index) {
    const Run& run = journal_[index];
    if (run.first_feeding_from(document().generation()) != run.feedings.begin())
      return std::nullopt;
    if (!run.is_rewind_target()) continue;
    const bool is_from_earlier_game = index < now_.run && journal_[index + 1].follows_gap &&
                                      document().save_state().drawing_id != 0;
    return run.change || is_from_earlier_game ? std::optional(run.first) : std::nullopt;
  }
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
  travel(run, target, checkpoint);
}

void History::rewind(const Checkpoint& checkpoint) {
  if (!journal_.has_start()) return;
  const Topology topology = document().topology();
  std::size_t run = now_.run;
  while (!journal_[run].is_rewind_target()) --run;
  if (journal_[run].first == document().generation()) return;
  const bool crosses_gap = run < first_run_of_timeline();
  travel(run, journal_[run].first, checkpoint);
  if (crosses_gap) last_run_of_timeline_ = run;
  if (document().topology() != topology && document().fits_on(topology, checkpoint.stage(1, 1))) {
    change(Reshape{topology, true}, checkpoint);
  }
}

World History::world_when_left_alone(const Checkpoint& checkpoint) {
  require_start();
  const Run& run = journal_[now_.run];
  const BigCount generation =
      run.feedings.empty() ? run.first : std::max(run.first, run.feedings.back().generation + 1);
  return cursor_at(now_.run, std::min(generation, document().generation()), checkpoint)
      .document.snapshot();
}

History::Cursor History::cursor_at(std::size_t run, const BigCount& generation,
                                   const Checkpoint& checkpoint) {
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
  cursor.kept_work_seconds = cursor.work_seconds;
  while (true) {
    const double reached = fraction_at(end_of(cursor.run));
    replay_until(cursor, end_of(cursor.run),
                 checkpoint.stage(fraction_at(cursor.document.generation()), reached));
    if (cursor.run == run) break;
    const double start_seconds = clock_();
    if (const Run& next = journal_[++cursor.run]; next.change) {
      apply_change(cursor, *next.change, next.change_id, checkpoint.stage(reached, reached));
    }
    add_work(cursor, clock_() - start_seconds);
  }

  return cursor;
}

void History::go(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint) {
  Cursor cursor = [&] {
    try {
      return cursor_at(run, generation, checkpoint);
    } catch (const MemoryError& error) {
      throw MemoryError(
          fmt::format("going back takes room for a second board, and {}", error.what()),
          error.obstacle());
    }
  }();
  if (run != now_.run) {
    journal_[now_.run].left_at = document().generation();
    undone_from_.reset();
  }
  now_ = std::move(cursor);
}

// A move in time that undoes nothing. Unless it passes a drawing, the board is still the same work.
void History::travel(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint) {
  const PatternInfo info = document().facts().info;
  const std::uint64_t drawing_id = document().save_state().drawing_id;
  bool passes_drawing = false;
  for (std::size_t at = std::max(run, now_.run); at > std::min(run, now_.run); --at) {
    const std::optional<Change>& passed = journal_[at].change;
    passes_drawing |= passed && std::holds_alternative<Edit>(*passed);
  }
  go(run, generation, checkpoint);
  const std::uint64_t replayed_id = document().save_state().drawing_id;
  keep_info(info, passes_drawing ? replayed_id : std::max(drawing_id, replayed_id));
}

void History::keep_info(const PatternInfo& info, std::uint64_t drawing_id) {
  if (document().facts().info == info && document().save_state().drawing_id == drawing_id) return;
  document().set_info(info, drawing_id);
  now_.forget_reversals();  // They would bring back an id from before the name.
}

// Goes by ever smaller powers of two, which suits HashLife and leaves keyframes ever closer to the
// end, so that the next step back is quick. It stops where the board begins to repeat, and whole
// periods then go at once.
void History::replay_until(Cursor& cursor, const BigCount& generation,
                           const Checkpoint& checkpoint) {
  const double total = (generation - cursor.document.generation()).to_double();
  while (cursor.document.generation() < generation) {
    const BigCount from = cursor.document.generation();
    const BigCount left = generation - from;
    const Repetition* const known = journal_[cursor.run].repetition_for(from);
    if (known != nullptr) cursor.document.assume(*known);
    BigCount piece = std::max(BigCount::power_of_two(std::max((left - 1).bit_width() - 1, 0)),
                              cursor.document.whole_periods_in(left));
    if (known != nullptr && known->first > from) piece = std::min(piece, known->first - from);
    const BigCount expected = from + piece;
    const Checkpoint stage =
        checkpoint.stage(1 - left.to_double() / total, 1 - (left - piece).to_double() / total);
    stage.throw_if_stopped(0);
    const double start_seconds = clock_();
    advance(cursor, piece, stage, {.later_generations = left - piece});
    if (cursor.document.generation() != expected) throw Cancelled();
    add_work(cursor, clock_() - start_seconds);
    if (cursor.oversized_bytes > 0 &&
        cursor.work_seconds - cursor.kept_work_seconds >=
            replay_per_disk_keyframe_cost * disk_keyframe_seconds(cursor)) {
      keep_on_disk(cursor, stage.stage(1, 1));
    }
  }
}

void History::warn_once(std::string text) {
  if (!std::exchange(has_warned_, true)) warning_ = std::move(text);
}

}  // namespace petri
