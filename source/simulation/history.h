#pragma once

#include <optional>
#include <string>
#include <utility>

#include "base/clock.h"
#include "simulation/frame.h"
#include "simulation/journal.h"

namespace petri {

// A Document and its past. Every way back is exact: it starts a new Document from a keyframe and
// replays from there, so a failure or a cancel, which throws, leaves the board as it was.
class History {
 public:
  History(const NewBoard& board, const EngineOptions& options, std::size_t budget_bytes,
          Clock clock, const Checkpoint& checkpoint = {});

  // Changed only through the History.
  Document& document() { return now_.document; }

  void advance(const BigCount& generations, const Checkpoint& checkpoint = {});
  // Drops whatever could be redone.
  void change(const Change& change, const Checkpoint& checkpoint = {});

  // See Runner::undo. They do nothing if there is nothing to do.
  bool can_undo() const;
  bool can_redo() const;
  void undo(const Checkpoint& checkpoint = {});
  void redo(const Checkpoint& checkpoint = {});

  Timeline timeline() const;
  // Goes as near to `generation` as the timeline allows, unless advance() is the better way there.
  void approach(const BigCount& generation, const Checkpoint& checkpoint = {});
  // See Runner::rewind.
  void rewind(const Checkpoint& checkpoint = {});

  double memory_bytes() const { return journal_.memory_bytes(); }
  // A line about what was too large to keep, once; otherwise empty.
  std::string take_warning() { return std::exchange(warning_, {}); }

 private:
  // A board, and where in the journal it is.
  struct Cursor {
    Document document;
    std::size_t run = 0;
    double work_seconds = 0;
    double unkept_seconds = 0;  // The work since the last keyframe.
  };

  std::size_t first_run_of_timeline() const;

  void go(std::size_t run, const BigCount& generation, const Checkpoint& checkpoint);
  void replay_until(Cursor& cursor, const BigCount& generation, const Checkpoint& checkpoint);
  void add_work(Cursor& cursor, double seconds);
  void keep_if_worthwhile(Cursor& cursor);
  void warn_once(std::string text);

  Clock clock_;
  Journal journal_;
  Cursor now_;
  // The timeline leads forward as far as this run. Only redo reaches those after it.
  std::size_t last_run_of_timeline_ = 0;
  // Where undo left the first run when it went back to its start.
  std::optional<BigCount> undone_from_;
  double last_change_seconds_ = 0;
  double keyframe_cost_seconds_ = 0;
  bool has_warned_ = false;
  std::string warning_;
};

}  // namespace petri
