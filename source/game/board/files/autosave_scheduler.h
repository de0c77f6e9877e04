#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "game/board/editing/board_changes.h"
#include "game/board/files/autosave_writer.h"
#include "game/board/files/pattern_files.h"
#include "game/messages.h"

namespace petri {

// Decides when one board and its record are autosaved, and says when they cannot be.
class AutosaveScheduler : public Part {
 public:
  struct Parts {
    Runner& runner;
    const BoardChanges& changes;
    Messages& messages;
    BoardOwner& owner;
    std::function<BoardSetup()> setup;
    const PatternFiles& files;
  };

  // See Board::Making for `must_be_kept`.
  AutosaveScheduler(Parts parts, std::shared_ptr<Autosave> autosave, const BoardStart& start,
                    bool must_be_kept);

  const std::string& stem() const { return autosave_->stem(); }
  // Whether the board has edits that are in no file of the player's.
  bool has_work() const;
  // A board with no work is saved only while it is wanted.
  void set_wanted(bool is_wanted) { is_wanted_ = is_wanted; }
  // Removes its files, for good. Throws a FileError.
  void discard();

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  // Whether update() has anything to do, now or later, even if the board stays as it is.
  bool is_pending();

  // These start to save what is not on the disk: whatever has been drawn or asked to be, or the
  // board as it is now.
  void save_edits();
  void save_everything();
  bool is_under_way() { return requests_ > 0 || autosave_->is_writing(); }
  void flush() { autosave_->flush(); }
  // Going back in time deletes no drawing. If the board then takes another course, by a change or
  // by play, the drawings that it has gone back past become a kept board of their own.
  void before_moving_in_time();
  void before_new_course();
  bool has_failed() const { return autosave_->has_failed(); }
  // Saves everything and waits for the disk. Returns the problems not yet shown.
  std::vector<std::string> save_now(const Checkpoint& checkpoint);
  // Once no save is under way: whether the board has no work that is not on the disk.
  bool is_safe();

 private:
  std::uint64_t actions() const { return parts_.changes.counts().actions; }
  bool is_kept() const;
  bool has_changed() const;
  bool is_huge() const;
  double seconds_between_saves() const;
  std::optional<double> cells_due_seconds() const;
  void request_save(AutosaveWriter::Need need);
  void take(AutosaveWriter::Outcome outcome, std::uint64_t actions_saved);
  void take_failure(const Failure& failure, AutosaveWriter::Need need);

  BoardRecord record() const;
  void watch_record(double now_seconds);
  void save_record();

  Parts parts_;
  std::shared_ptr<Autosave> autosave_;
  std::shared_ptr<AutosaveWriter> writer_;  // Requests share it, since the Runner outlives this.
  bool is_wanted_ = true;
  bool is_discarded_;
  bool has_moved_in_time_ = false;

  // As of the last request. Without `saved_actions_` a save is due as if after an edit.
  std::uint64_t saved_revision_;
  std::optional<std::uint64_t> saved_actions_;
  std::optional<double> edited_seconds_;
  std::optional<double> changed_seconds_;
  double now_seconds_ = 0;
  int requests_ = 0;
  bool was_cancelled_ = false;

  // What the last save that succeeded holds.
  struct OnDisk {
    std::uint64_t actions = 0;
    std::uint64_t drawing_id = 0;
    bool is_blank = false;
  };
  std::optional<OnDisk> on_disk_;
  std::optional<BoardRecord> saved_record_;
  std::optional<double> record_due_seconds_;
  bool has_news_ = false;  // For BoardOwner::note_kept, once it is written.

  bool is_huge_file_sound_ = false;
  bool has_loose_drawings_ = false;  // Restoring them would take a run.
  // What saving a huge board took, for each byte of Frame::snapshot_bytes.
  double seconds_per_byte_ = 4e-9;
  double file_bytes_per_byte_ = 0.6;
};

}  // namespace petri
