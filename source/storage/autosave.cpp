#include "storage/autosave.h"

#include <filesystem>
#include <utility>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "formats/pattern_file.h"
#include "formats/snapshot/snapshot.h"

namespace petri {

Autosave::Autosave(const std::string& folder, const std::function<void()>& wake)
    : stem_(fresh_board_stem(folder)),
      is_discarded_(folder.empty()),
      cells_writer_(wake),
      record_writer_(wake) {}

Autosave::Autosave(const KeptBoard& kept, const std::function<void()>& wake)
    : stem_(kept.stem),
      holds_last_edit_(kept.has_work && kept.last_edit_path.empty()),
      cells_writer_(wake),
      record_writer_(wake) {
  is_held_elsewhere_ = claim_.emplace(board_lock_path(stem_)).is_held_elsewhere();
}

Autosave::~Autosave() {
  cells_writer_.wait();
  record_writer_.wait();
  std::error_code does_no_harm;
  if (claim_ && !is_held_elsewhere_)
    std::filesystem::remove(as_path(board_lock_path(stem_)), does_no_harm);
}

void Autosave::claim() {
  const std::scoped_lock lock(claiming_);
  make_folders(as_path(stem_).parent_path().string());
  if (!claim_) claim_.emplace(board_lock_path(stem_));
}

// A huge board is not copied at each edit. Instead the file that was written for the edit is set
// aside when a later generation takes its place.
void Autosave::write_cells(std::string_view extension, Ticket ticket, bool knows_last_edit,
                           const std::function<void(const std::string& path)>& write) {
  claim();
  const bool follows_edit = ticket.edit_count != written_.edit_count;
  const std::string_view other =
      extension == small_autosave_extension ? huge_autosave_extension : small_autosave_extension;
  const bool sets_aside = holds_last_edit_ && !follows_edit && !knows_last_edit;
  if (sets_aside) rename_cells_files(stem_, last_edit_stem(stem_));
  if (const auto failure = failure_of([&] { write(stem_ + std::string(extension)); })) {
    if (sets_aside) rename_cells_files(last_edit_stem(stem_), stem_);
    failure->raise();
  }
  std::error_code does_no_harm;
  std::filesystem::remove(as_path(stem_ + std::string(other)), does_no_harm);
  written_ = ticket;
  holds_last_edit_ = follows_edit && !knows_last_edit;
  if (follows_edit) written_last_edit_.reset();
  if (holds_last_edit_) remove_cells_files(last_edit_stem(stem_));
}

void Autosave::write_last_edit(const World& world, const BoardFacts& facts) {
  if (world == written_last_edit_) return;
  const std::string stem = last_edit_stem(stem_);
  save_pattern(stem + std::string(small_autosave_extension), world, marked_as_autosave(facts));
  std::error_code does_no_harm;
  std::filesystem::remove(as_path(stem + std::string(huge_autosave_extension)), does_no_harm);
  written_last_edit_ = world;
}

void Autosave::save(NewBoard board, std::optional<World> last_edit, Ticket ticket) {
  const auto work = [this, ticket, board = std::move(board),
                     last_edit = std::move(last_edit)](const Checkpoint&) {
    const std::scoped_lock lock(writing_);
    if (ticket.number < written_.number || is_discarded_) return SerialQueue::Finish();
    write_cells(small_autosave_extension, ticket, last_edit.has_value(),
                [&](const std::string& path) {
                  save_pattern(path, board.world.in_memory(), marked_as_autosave(board.facts));
                });
    if (last_edit) write_last_edit(*last_edit, board.facts);
    return SerialQueue::Finish();
  };
  cells_writer_.drop_waiting();
  cells_writer_.push({.work = work, .must_complete = true});
}

void Autosave::save_record(BoardRecord record) {
  // The next game may start in another folder.
  if (!record.path.empty()) record.path = full_path(record.path);
  const auto work = [this, record = std::move(record)](const Checkpoint&) {
    if (is_discarded_) return SerialQueue::Finish();
    claim();
    write_board_record(board_record_path(stem_), record);
    return SerialQueue::Finish();
  };
  record_writer_.drop_waiting();
  record_writer_.push({.work = work, .must_complete = true});
}

std::uint64_t Autosave::save_huge(const BoardSource& board, const BoardFacts& facts,
                                  const std::optional<Soup>& soup, Ticket ticket,
                                  const Checkpoint& checkpoint) {
  const std::scoped_lock lock(writing_);
  std::uint64_t file_bytes = 0;
  if (ticket.number < written_.number || is_discarded_) return file_bytes;
  write_cells(huge_autosave_extension, ticket, false, [&](const std::string& path) {
    SafeFile file(path);
    const auto output = [&](std::string_view bytes) {
      file.write(bytes);
      file_bytes += bytes.size();
    };
    write_snapshot(board, marked_as_autosave(facts), output, checkpoint,
                   {.takes_drawings = true, .soup = soup});
    file.commit();
  });
  return file_bytes;
}

void Autosave::add_drawings(std::span<const DatedEdit> drawings, Ticket ticket) {
  const std::scoped_lock lock(writing_);
  if (is_discarded_) return;
  if (!drawings.empty()) {
    DiskFile file(stem_ + std::string(huge_autosave_extension), DiskFile::Mode::Append);
    file.append(snapshot_drawings(drawings));
    file.flush();
    holds_last_edit_ = true;
    remove_cells_files(last_edit_stem(stem_));
  }
  written_ = ticket;
}

// With no record, it counts as work.
void Autosave::split_off() {
  const std::scoped_lock lock(writing_);
  const std::string other = fresh_board_stem(as_path(stem_).parent_path().string());
  const FileLock claim(board_lock_path(other));
  rename_cells_files(stem_, other);
  rename_cells_files(last_edit_stem(stem_), last_edit_stem(other));
  holds_last_edit_ = false;
  written_last_edit_.reset();
}

void Autosave::discard() {
  record_writer_.wait();
  const std::scoped_lock lock(writing_);
  remove_board_files(stem_);
  is_discarded_ = true;
}

void Autosave::note(const std::optional<Failure>& failure, std::string& last) {
  const std::string message = failure.value_or(Failure()).message;
  // The cells and the record mostly fail together, and one line says enough.
  const bool is_known = !cells_failure_.empty() && &last == &record_failure_;
  if (std::exchange(last, message) != message && !message.empty() && !is_known)
    problems_.push_back("the autosave failed: " + message);
}

bool Autosave::is_writing() {
  note_outcomes();
  return cells_writer_.is_busy() || record_writer_.is_busy();
}

bool Autosave::flush() {
  cells_writer_.wait();
  record_writer_.wait();
  note_outcomes();
  return !has_failed();
}

std::optional<std::string> Autosave::take_problem() {
  note_outcomes();
  if (problems_.empty()) return std::nullopt;
  std::string problem = std::move(problems_.front());
  problems_.pop_front();
  return problem;
}

void Autosave::note_outcomes() {
  for (const auto& outcome : cells_writer_.take_outcomes()) note(outcome.failure, cells_failure_);
  for (const auto& outcome : record_writer_.take_outcomes()) note(outcome.failure, record_failure_);
}

}  // namespace petri
