#include "game/board/files/autosave_scheduler.h"

#include <algorithm>
#include <utility>

namespace petri {
namespace {

constexpr double autosave_seconds_after_edit = 1;
constexpr double huge_autosave_seconds_after_edit = 0.25;
constexpr double autosave_seconds_after_step = 5;
constexpr double autosave_seconds_after_cancel = 3;

// A huge board is saved seldom enough to cost under 2% of the time, and to spare the disk. While a
// kill would mean a long run at the next start, the disk is spared less.
constexpr double seconds_per_saving_second = 60;
constexpr double disk_bytes_per_second = 256 << 10;
constexpr double hurried_disk_bytes_per_second = 1 << 20;

bool is_huge(const Frame& frame) {
  return !Autosave::is_small(frame.snapshot_bytes, frame.population);
}

}  // namespace

AutosaveScheduler::AutosaveScheduler(Autosave& autosave, Runner& runner, Messages& messages,
                                     const GameOptions& options)
    : autosave_(autosave),
      runner_(runner),
      messages_(messages),
      writer_(std::make_shared<AutosaveWriter>(
          autosave, autosave.owns_main() ? options.board.value().stored : nullptr)),
      saved_revision_(runner.frame().revision),
      saved_edit_count_(runner.frame().edit_count),
      safe_edit_count_(saved_edit_count_) {}

double AutosaveScheduler::seconds_between_saves() const {
  if (!is_huge(runner_.frame())) return autosave_seconds_after_step;
  const double bytes = runner_.frame().snapshot_bytes;
  return std::max(
      {autosave_seconds_after_step, seconds_per_saving_second * seconds_per_byte_ * bytes,
       file_bytes_per_byte_ * bytes /
           (has_loose_drawings_ ? hurried_disk_bytes_per_second : disk_bytes_per_second)});
}

std::optional<double> AutosaveScheduler::due_seconds() const {
  if (requests_ > 0 || !changed_seconds_) return std::nullopt;
  const double routine = *changed_seconds_ + seconds_between_saves();
  if (!edited_seconds_) return routine;
  return std::min(routine,
                  *edited_seconds_ + (is_huge(runner_.frame()) ? huge_autosave_seconds_after_edit
                                                               : autosave_seconds_after_edit));
}

void AutosaveScheduler::update(double now_seconds) {
  while (auto problem = autosave_.take_problem())
    messages_.say(std::move(*problem), Message::Kind::Error);

  now_seconds_ = now_seconds;
  const Frame& frame = runner_.frame();
  if (frame.edit_count != saved_edit_count_ && !edited_seconds_) edited_seconds_ = now_seconds;
  if ((frame.revision != saved_revision_ || edited_seconds_) && !changed_seconds_)
    changed_seconds_ = now_seconds;
  if (!changed_seconds_ || now_seconds < due_seconds().value_or(now_seconds + 1)) return;
  const bool is_routine = now_seconds >= *changed_seconds_ + seconds_between_saves();
  request_save(is_routine ? AutosaveWriter::Need::Everything : AutosaveWriter::Need::Drawings);
}

void AutosaveScheduler::save_and_rest() {
  if (changed_seconds_) request_save(AutosaveWriter::Need::Everything);
}

void AutosaveScheduler::save_drawings() {
  request_save(AutosaveWriter::Need::Drawings);
}

std::vector<std::string> AutosaveScheduler::save_now(const Checkpoint& checkpoint) {
  // Whatever stopped the last save, such as a full disk, may have been put right.
  if (runner_.frame().revision != saved_revision_ || !has_succeeded()) {
    if (is_huge(runner_.frame()) && safe_edit_count_ != runner_.frame().edit_count) save_drawings();
    request_save(AutosaveWriter::Need::Everything);
  }
  runner_.finish(checkpoint);
  autosave_.flush();
  std::vector<std::string> problems;
  while (auto problem = autosave_.take_problem()) problems.push_back(std::move(*problem));
  if (was_cancelled_)
    problems.emplace_back("the autosave was stopped, so the one before it stands");
  return problems;
}

void AutosaveScheduler::request_save(AutosaveWriter::Need need) {
  const Frame& frame = runner_.frame();
  const std::uint64_t ticket = autosave_.next_ticket();
  const std::optional<double> changed_seconds = std::exchange(changed_seconds_, std::nullopt);
  edited_seconds_.reset();
  saved_revision_ = frame.revision;
  saved_edit_count_ = frame.edit_count;
  was_cancelled_ = false;
  ++requests_;
  runner_.ask(
      "Autosaving",
      [writer = writer_, need, ticket](Document& document, const Checkpoint& checkpoint) {
        // If an undo before it was cancelled, this is not the board that was meant.
        checkpoint.throw_if_stopped(0);
        return writer->keep(document, need, ticket, checkpoint);
      },
      [this, ticket, changed_seconds,
       edit_count = frame.edit_count](AutosaveWriter::Outcome outcome) {
        --requests_;
        safe_edit_count_ = edit_count;
        if (!outcome.is_whole && requests_ == 0) {
          saved_revision_ = 0;
          changed_seconds_ = changed_seconds;
        }
        take(std::move(outcome), ticket);
      },
      [this, need](const Failure& failure) {
        --requests_;
        was_cancelled_ = failure.is_cancelled();
        // What Esc has stopped is tried again, and soon if it was to keep an edit.
        if (was_cancelled_) saved_revision_ = 0;
        if (was_cancelled_ && safe_edit_count_ != saved_edit_count_)
          edited_seconds_ = now_seconds_ + autosave_seconds_after_cancel;
        if (need == AutosaveWriter::Need::Drawings) is_huge_file_sound_ = false;
        if (!was_cancelled_) autosave_.note_outcome(failure);
      });
}

void AutosaveScheduler::take(AutosaveWriter::Outcome outcome, std::uint64_t ticket) {
  has_loose_drawings_ = !outcome.is_whole;
  is_huge_file_sound_ = !outcome.small_board;
  if (outcome.small_board) return autosave_.save(std::move(*outcome.small_board), ticket);
  autosave_.note_outcome(std::nullopt);
  if (outcome.bytes == 0 || !is_huge(runner_.frame())) return;
  seconds_per_byte_ = outcome.seconds / runner_.frame().snapshot_bytes;
  file_bytes_per_byte_ = outcome.bytes / runner_.frame().snapshot_bytes;
}

}  // namespace petri
