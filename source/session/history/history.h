#pragma once

#include <optional>
#include <string>
#include <utility>

#include "session/history/feeding.h"
#include "session/history/history_options.h"
#include "session/history/journal.h"
#include "session/history/timeline.h"

namespace petri {

// A Document and its past. Every way back is exact. An edit that no generation has followed is
// taken back in place. Otherwise a new Document starts from a keyframe and replays from there, so a
// failure or a cancel, which throws, leaves the board as it was.
//
// The name stands outside of time: only a new name, or the undo or redo of one, changes it. A
// replay may come up with another, so every move is followed by keep_info.
class History {
 public:
  History(const NewBoard& board, const EngineOptions& engine, const HistoryOptions& options,
          const Checkpoint& checkpoint = {});

  // Changed only through the History.
  Document& document() { return now_.document; }
  const Document& document() const { return now_.document; }

  // It passes through the feedings that lie ahead.
  void advance(const BigCount& generations, const Checkpoint& checkpoint = {},
               const Skipping& skipping = {});
  // Has the next advance begin with this feeding, in place of any that lay ahead. It is nothing to
  // undo or rewind to.
  void feed(Feeder feeder, const FeedingTime& time, Poured poured = {});
  // After going back, lets the board take its own course from here.
  void forget_feedings_ahead();
  // Drops whatever could be redone. Changes in a row with one `pour_id` are one thing to undo,
  // together with what is poured between them.
  void change(const Change& change, const Checkpoint& checkpoint = {}, std::uint64_t pour_id = 0);
  // Whether the last change was of this pour.
  bool is_in_pour(std::uint64_t pour_id) const {
    return pour_id != 0 && journal_[now_.run].pour_id == pour_id;
  }

  // Saving is not undone: every moment of the board learns of it.
  void note_saved(const SaveRecord& record);
  void forget_path(const std::string& path);

  // Lets the engine go, if the present moment can be computed again. Until it has been, nothing
  // may be done that needs the cells.
  void free_cells();
  void restore_cells(const Checkpoint& checkpoint = {});
  // For an engine that has lost its cells: goes back to the last keyframe or change, on the CPU.
  // If that fails, it is as after free_cells().
  void recover_on_cpu(const Checkpoint& checkpoint = {});

  // A keyframe on disk takes long, so it is for the caller to choose the moment. If it fails or is
  // stopped, the next is due later.
  bool is_disk_keyframe_due() const;
  void keep_on_disk(const Checkpoint& checkpoint) { keep_on_disk(now_, checkpoint); }

  // See Runner::undo. They do nothing if there is nothing to do. A refit is none of the player's
  // doing, and goes with the change before it.
  bool can_undo() const;
  bool can_redo() const;
  // Whether undo would come to anything but generations and refits.
  bool has_change_to_undo() const;
  void undo(const Checkpoint& checkpoint = {});
  void redo(const Checkpoint& checkpoint = {});
  // For straight after an undo.
  void forget_redo() { journal_.end_with(now_.run); }

  Timeline timeline() const;
  // The generation of the change that a rewind would go to. Nothing if there has been none, or the
  // board has been fed since.
  std::optional<BigCount> edited_at() const;
  // Goes as near to `generation` as the timeline allows, unless advance() is the better way there.
  void approach(const BigCount& generation, const Checkpoint& checkpoint = {});
  // The board just after it was last changed or seeded. Throws an Error if that is forgotten.
  World world_when_left_alone(const Checkpoint& checkpoint);
  // See Runner::rewind.
  void rewind(const Checkpoint& checkpoint = {});

  double memory_bytes() const { return journal_.memory_bytes(); }
  double disk_bytes() const { return journal_.disk_bytes(); }
  // A line about what was too large to keep, or else the Document's, once; otherwise empty.
  std::string take_warning() {
    return warning_.empty() ? document().take_warning() : std::exchange(warning_, {});
  }

 private:
  // A board, and where in the journal it is.
  struct Cursor {
    Document document;
    std::size_t run = 0;
    double work_seconds = 0;
    double unkept_seconds = 0;  // The work since the last keyframe.
    // While the board is too large for a keyframe in memory: its size, and the work at the last
    // attempt to keep one anywhere.
    double oversized_bytes = 0;
    double kept_work_seconds = 0;
    // For the edits that began this run and those just before it, if no generation has followed.
    std::deque<Reversal> reversals;
    double reversal_bytes = 0;

    void forget_reversals() {
      reversals.clear();
      reversal_bytes = 0;
    }
  };

  bool keeps_nothing() const { return journal_.budget_bytes() == 0; }
  void require_start() const;
  void begin_after(NewBoard last_edit, Keyframe start, const Checkpoint& checkpoint);
  void begin_with(Keyframe keyframe);
  Keyframe keyframe_of_new_board(const DocumentState& state, const Checkpoint& checkpoint) const;
  void apply_change(Cursor& cursor, const Change& change, std::uint64_t id,
                    const Checkpoint& checkpoint) const;
  std::size_t last_run_but_refits() const;
  bool undo_in_place(const Checkpoint& checkpoint);
  bool redo_in_place(std::size_t run, const Checkpoint& checkpoint);

  std::size_t first_run_of_timeline() const;

  Cursor cursor_at(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint);
  void go(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint);
  void travel(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint);
  void keep_info(const PatternInfo& info, std::uint64_t drawing_id);
  void forget_future();
  void advance(Cursor& cursor, const BigCount& generations, const Checkpoint& checkpoint,
               const Skipping& skipping);
  void advance_unfed(Cursor& cursor, const BigCount& generations, const Checkpoint& checkpoint,
                     const Skipping& skipping);
  void replay_until(Cursor& cursor, const BigCount& generation, const Checkpoint& checkpoint);
  void add_work(Cursor& cursor, double seconds);
  void keep_if_worthwhile(Cursor& cursor);
  double disk_keyframe_seconds(const Cursor& cursor) const;
  void keep_on_disk(Cursor& cursor, const Checkpoint& checkpoint);
  void warn_of_no_keyframes(std::string_view cause);
  void warn_once(std::string text);

  Clock clock_;
  std::string disk_folder_;
  Journal journal_;
  Cursor now_;
  // The timeline leads forward as far as this run. Only redo reaches those after it.
  std::size_t last_run_of_timeline_ = 0;
  // Where undo left the first run when it went back to its start.
  std::optional<BigCount> undone_from_;
  std::uint64_t last_change_id_ = 0;
  double keyframe_cost_seconds_ = 0;
  double disk_seconds_per_byte_ = 3e-9;
  bool has_warned_ = false;
  std::string warning_;
};

}  // namespace petri
