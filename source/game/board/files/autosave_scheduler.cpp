#include "game/board/files/autosave_scheduler.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "life/small_board.h"

namespace petri {
namespace {

constexpr double autosave_seconds_after_edit = 1;
constexpr double huge_autosave_seconds_after_edit = 0.25;
constexpr double autosave_seconds_after_step = 5;
constexpr double autosave_seconds_after_cancel = 3;
constexpr double autosave_seconds_after_failure = 10;

// A huge board is saved seldom enough to cost under 2% of the time, and to spare the disk. While a
// kill would mean a long run at the next start, the disk is spared less.
constexpr double seconds_per_saving_second = 60;
constexpr double disk_bytes_per_second = 256 << 10;
constexpr double hurried_disk_bytes_per_second = 1 << 20;

}  // namespace

AutosaveScheduler::AutosaveScheduler(Parts parts, std::shared_ptr<Autosave> autosave,
                                     const BoardStart& start, bool must_be_kept)
    : parts_(std::move(parts)),
      autosave_(std::move(autosave)),
      writer_(std::make_shared<AutosaveWriter>(autosave_, start)),
      is_discarded_(autosave_->is_discarded()),
      saved_revision_(parts_.runner.frame().revision) {
  if (start.autosave) {
    on_disk_ = {.drawing_id = start.save.drawing_id,
                .is_blank = start.save.drawing_id == 0 && start.board.bounds().empty()};
  }
  // A huge soup is saved at once, while its recipe is all there is to save.
  const bool is_urgent = start.save.has_unsaved_drawing() ||
                         (must_be_kept && start.board.world.cells.soup() && is_huge());
  if (on_disk_ || !is_urgent) saved_actions_ = 0;
  if (!on_disk_ && must_be_kept) saved_revision_ = 0;
}

bool AutosaveScheduler::has_work() const {
  SaveState state = parts_.runner.frame().save;
  if (on_disk_ && on_disk_->actions == actions()) {
    if (on_disk_->is_blank) return false;
    // The board may have gone back to a moment before its last drawing.
    state.drawing_id = std::max(state.drawing_id, on_disk_->drawing_id);
  }
  return !is_discarded_ && state.has_unsaved_drawing();
}

bool AutosaveScheduler::is_kept() const {
  return !is_discarded_ && (is_wanted_ || has_work() || parts_.changes.is_changing());
}

bool AutosaveScheduler::has_changed() const {
  return parts_.runner.frame().revision != saved_revision_ || actions() != saved_actions_;
}

bool AutosaveScheduler::is_huge() const {
  const Frame& frame = parts_.runner.frame();
  return !is_small_board(frame.snapshot_bytes, frame.population);
}

bool AutosaveScheduler::is_safe() {
  if (!has_work() && !parts_.changes.is_changing()) return true;
  return on_disk_ && on_disk_->actions == actions() && (autosave_->flush() || is_huge_file_sound_);
}

void AutosaveScheduler::discard() {
  autosave_->discard();
  is_discarded_ = true;
  on_disk_.reset();
  record_due_seconds_.reset();
}

double AutosaveScheduler::seconds_between_saves() const {
  if (!is_huge()) return autosave_seconds_after_step;
  const double bytes = parts_.runner.frame().snapshot_bytes;
  return std::max(
      {autosave_seconds_after_step, seconds_per_saving_second * seconds_per_byte_ * bytes,
       file_bytes_per_byte_ * bytes /
           (has_loose_drawings_ ? hurried_disk_bytes_per_second : disk_bytes_per_second)});
}

std::optional<double> AutosaveScheduler::cells_due_seconds() const {
  if (requests_ > 0 || !changed_seconds_ || !is_kept()) return std::nullopt;
  const double routine = *changed_seconds_ + seconds_between_saves();
  if (!edited_seconds_) return routine;
  return std::min(routine, *edited_seconds_ + (is_huge() ? huge_autosave_seconds_after_edit
                                                         : autosave_seconds_after_edit));
}

std::optional<double> AutosaveScheduler::due_seconds(double /*now_seconds*/) const {
  return sooner(cells_due_seconds(), record_due_seconds_);
}

bool AutosaveScheduler::is_pending() {
  return (is_kept() && has_changed()) || due_seconds(now_seconds_) || has_news_ || is_under_way() ||
         autosave_->has_problem() || (has_failed() && !is_safe());
}

void AutosaveScheduler::update(double now_seconds) {
  now_seconds_ = now_seconds;
  if (has_news_ && !is_under_way()) {
    has_news_ = false;
    parts_.owner.note_kept();
  }
  while (auto problem = autosave_->take_problem())
    parts_.messages.show({.kind = Message::Kind::Error,
                          .text = *problem + "; save your work elsewhere",
                          .topic = "autosave"});
  watch_record(now_seconds);

  if (actions() != saved_actions_ && !edited_seconds_) edited_seconds_ = now_seconds;
  if (!edited_seconds_ && has_failed() && !is_under_way() && !is_safe())
    edited_seconds_ = now_seconds + autosave_seconds_after_failure;
  if ((parts_.runner.frame().revision != saved_revision_ || edited_seconds_) && !changed_seconds_)
    changed_seconds_ = now_seconds;
  if (now_seconds < cells_due_seconds().value_or(now_seconds + 1)) return;
  request_save(edited_seconds_ ? AutosaveWriter::Need::Drawings : AutosaveWriter::Need::Everything);
}

// Whatever stopped the last save, such as a full disk, may have been put right.
void AutosaveScheduler::save_edits() {
  if (!is_kept() || (!has_work() && !parts_.changes.is_changing())) return;
  if (actions() != saved_actions_ || (!is_under_way() && !is_safe()))
    request_save(AutosaveWriter::Need::Drawings);
}

void AutosaveScheduler::before_moving_in_time() {
  save_edits();
  has_moved_in_time_ = true;
}

void AutosaveScheduler::before_new_course() {
  using Split = AutosaveWriter::Split;
  if (!std::exchange(has_moved_in_time_, false) || is_discarded_) return;
  const auto finish = [this](Split split) {
    if (split == Split::Needless) return;
    flush();
    if (split == Split::ToDo) autosave_->split_off();
    on_disk_.reset();
    saved_actions_.reset();
    saved_record_.reset();
    parts_.owner.note_kept();
    parts_.messages.say("What you drew later is kept in Your boards");
  };
  parts_.runner.ask(
      "Autosaving",
      [writer = writer_](Document& document, const Checkpoint&) {
        return writer->split_if_behind(document);
      },
      finish);
}

void AutosaveScheduler::save_everything() {
  if (!is_kept()) return;
  const bool last_has_failed = !is_under_way() && (was_cancelled_ || !autosave_->flush());
  if (!has_changed() && !last_has_failed) return;
  // The drawings of a huge board are quick to save, and the rest may be given up.
  if (is_huge()) save_edits();
  request_save(AutosaveWriter::Need::Everything);
}

std::vector<std::string> AutosaveScheduler::save_now(const Checkpoint& checkpoint) {
  flush();
  save_everything();
  if (requests_ > 0) parts_.runner.finish(checkpoint);
  save_record();
  flush();
  std::vector<std::string> problems;
  while (auto problem = autosave_->take_problem()) problems.push_back(std::move(*problem));
  if (was_cancelled_)
    problems.emplace_back("the autosave was stopped, so the one before it stands");
  return problems;
}

void AutosaveScheduler::request_save(AutosaveWriter::Need need) {
  const AutosaveWriter::Request request{need, autosave_->next_ticket().number,
                                        parts_.changes.counts()};
  const std::optional<double> changed_seconds = std::exchange(changed_seconds_, std::nullopt);
  edited_seconds_.reset();
  saved_revision_ = parts_.runner.frame().revision;
  saved_actions_ = actions();
  was_cancelled_ = false;
  ++requests_;
  parts_.runner.ask(
      "Autosaving",
      [writer = writer_, request](Document& document, const Checkpoint& checkpoint) {
        // If an undo before it was cancelled, this is not the board that was meant.
        checkpoint.throw_if_stopped(0);
        return writer->keep(document, request, checkpoint);
      },
      [this, asked_at = actions(), changed_seconds](AutosaveWriter::Outcome outcome) {
        --requests_;
        if (!outcome.is_whole && requests_ == 0) {
          saved_revision_ = 0;
          changed_seconds_ = changed_seconds;
        } else if (requests_ == 0 && asked_at == actions() &&
                   outcome.generation == parts_.runner.frame().generation) {
          // The frame lagged behind the board when this was asked for.
          saved_revision_ = parts_.runner.frame().revision;
          changed_seconds_.reset();
        }
        if (!is_discarded_) take(std::move(outcome), asked_at);
      },
      [this, need](const Failure& failure) { take_failure(failure, need); });
}

void AutosaveScheduler::take(AutosaveWriter::Outcome outcome, std::uint64_t actions_saved) {
  const std::optional<NewBoard>& small = outcome.small_board;
  const bool is_empty = small && small->bounds().empty() && small->facts.info == PatternInfo() &&
                        (!outcome.last_edit || outcome.last_edit->cells.empty());
  // Work that has died may have its last edit only on the disk.
  const bool may_have_died =
      outcome.drawing_id != 0 && on_disk_ && !outcome.has_new_last_edit && !on_disk_->is_blank;
  has_news_ = has_news_ || !on_disk_ || outcome.bytes > 0;
  on_disk_ = {actions_saved, outcome.drawing_id, is_empty && !may_have_died};
  save_record();

  has_loose_drawings_ = !outcome.is_whole;
  if (outcome.is_unchanged) return;
  is_huge_file_sound_ = !small;
  if (small) return autosave_->save(*small, std::move(outcome.last_edit), outcome.ticket);
  autosave_->note_outcome(std::nullopt);
  if (outcome.bytes == 0 || !is_huge()) return;
  seconds_per_byte_ = outcome.seconds / parts_.runner.frame().snapshot_bytes;
  file_bytes_per_byte_ = outcome.bytes / parts_.runner.frame().snapshot_bytes;
}

void AutosaveScheduler::take_failure(const Failure& failure, AutosaveWriter::Need need) {
  --requests_;
  was_cancelled_ = failure.is_cancelled();
  if (need == AutosaveWriter::Need::Drawings) is_huge_file_sound_ = false;
  if (!was_cancelled_) return autosave_->note_outcome(failure);
  // What Esc has stopped is tried again, and soon if it was to keep an edit.
  saved_revision_ = 0;
  if (has_work() && (!on_disk_ || on_disk_->actions != actions()))
    edited_seconds_ = now_seconds_ + autosave_seconds_after_cancel;
}

BoardRecord AutosaveScheduler::record() const {
  const Frame& frame = parts_.runner.frame();
  return {.info = frame.facts.info,
          .path = frame.facts.path,
          .owns_path = frame.save.owns_path,
          .file_version = parts_.files.saved_version(),
          .has_work = has_work(),
          .is_blank = on_disk_ && on_disk_->is_blank,
          .setup = parts_.setup()};
}

// A camera that moves by itself would otherwise have the record written every second.
void AutosaveScheduler::watch_record(double now_seconds) {
  if (!on_disk_) return;
  if (record_due_seconds_ && now_seconds >= *record_due_seconds_) return save_record();
  const double wait_seconds =
      parts_.runner.playing() ? autosave_seconds_after_step : autosave_seconds_after_edit;
  if (record_due_seconds_ || record() != saved_record_)
    record_due_seconds_ = sooner(record_due_seconds_, now_seconds + wait_seconds);
}

void AutosaveScheduler::save_record() {
  record_due_seconds_.reset();
  const BoardRecord fresh = record();
  if (!on_disk_ || (fresh == saved_record_ && !autosave_->has_record_failed())) return;
  const auto listed = [](const BoardRecord& of) {
    return std::tie(of.info.name, of.path, of.has_work, of.is_blank);
  };
  has_news_ = has_news_ || !saved_record_ || listed(*saved_record_) != listed(fresh);
  autosave_->save_record(fresh);
  saved_record_ = fresh;
}

}  // namespace petri
