#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "session/history/change.h"
#include "session/history/feeding.h"

namespace petri {

struct Keyframe {
  DocumentState state;
  double bytes = 0;
  // How long it took to compute all that led up to it, which is what it would take again.
  double work_seconds = 0;
  double disk_bytes = 0;  // Of its scratch file, if it has one.

  const BigCount& generation() const { return state.board.world.generation; }
};

// The generations from one change to the next.
struct Run {
  // What turns the run before, at generation `made_at`, into the start of this one. Without one the
  // run stands on its first keyframe, and no timeline leads into it.
  std::optional<Change> change;
  std::uint64_t change_id = 0;
  double change_bytes = 0;
  BigCount made_at;
  std::optional<PatternInfo> info_before;  // If the change is a new name.
  // Whether undo and redo treat it and the run before as one.
  bool joins_previous = false;
  // A pour opens with an empty edit, goes on in that run's feedings, and closes with an edit that
  // joins it. Both runs have its number.
  std::uint64_t pour_id = 0;
  // Whether it is the run before, taken up again after generations that are not remembered.
  bool follows_gap = false;

  BigCount first;
  BigCount furthest;
  BigCount left_at;                 // Where redo comes back to.
  std::vector<Keyframe> keyframes;  // By generation.

  std::deque<Feeding> feedings;  // By generation.
  // By generation. Each holds until the next feeding. Whatever was skipped lies within one, so no
  // replay needs a proof.
  std::vector<Repetition> repetitions;

  bool is_refit() const { return change && petri::is_refit(*change); }
  bool is_rewind_target() const {
    return !follows_gap && !is_refit() && !(change && std::holds_alternative<PatternInfo>(*change));
  }
  // The latest that is not past `generation`, or null.
  const Keyframe* keyframe_for(const BigCount& generation) const;
  std::deque<Feeding>::const_iterator first_feeding_from(const BigCount& generation) const;
  // The earliest that no feeding parts from the board at `generation`, or null. It may lie ahead.
  const Repetition* repetition_for(const BigCount& generation) const;
  // Keeps it, unless one that is kept says as much.
  void add_repetition(const Repetition& repetition);
  // Forgets the keyframes, feedings and repetitions that come after the board at `generation`.
  void end_at(const BigCount& generation);
};

// What History remembers: the runs, oldest first, within a budget. Life is deterministic, so any
// moment can be computed from an earlier keyframe and the changes since. Only the keyframes that
// runs stand on are needed; the others save time, and are thinned out to fit.
class Journal {
 public:
  Journal(std::size_t budget_bytes, double disk_budget_bytes)
      : budget_bytes_(static_cast<double>(budget_bytes)), disk_budget_bytes_(disk_budget_bytes) {}

  std::size_t size() const { return runs_.size(); }
  Run& operator[](std::size_t index) { return runs_[index]; }
  const Run& operator[](std::size_t index) const { return runs_[index]; }
  // False while the only run has no keyframe, because the board was too large for one.
  bool has_start() const { return !runs_.front().keyframes.empty(); }

  double budget_bytes() const { return budget_bytes_; }
  double largest_keyframe_bytes() const { return budget_bytes_ / 4; }
  double memory_bytes() const { return totals().bytes; }
  double disk_bytes() const { return totals().disk_bytes; }

  // Forgets everything, and begins a run with no keyframe.
  void restart(const BigCount& generation);
  // Forgets what comes after `run.made_at` in the run at `index`, and puts `run` there. Then it
  // forgets the oldest runs for as long as the budget demands, perhaps all of the past.
  void branch(std::size_t index, Run run);
  void add_keyframe(std::size_t index, Keyframe keyframe);
  // Forgets the runs after the one at `index`.
  void end_with(std::size_t index) { runs_.resize(index + 1); }
  // Feedings may take an eighth of the budget.
  bool has_room_for_feedings() const { return totals().feeding_bytes <= budget_bytes_ / 8; }
  // Forgets the oldest of the past until they have room. The last run has reached `generation`.
  void make_room_for_feedings(const BigCount& generation);
  void for_each_state(const std::function<void(DocumentState&)>& visit);

 private:
  struct Totals {
    double bytes = 0;
    double needed_bytes = 0;
    double feeding_bytes = 0;
    double disk_bytes = 0;
    std::size_t spare_keyframes = 0;
    std::size_t spare_keyframes_on_disk = 0;
  };

  Totals totals() const;
  bool forget_oldest_runs();
  void forget_before(std::size_t index);
  void thin_keyframes(double present_work_seconds);
  void drop_least_useful_keyframe(double present_work_seconds, bool must_be_on_disk);

  double budget_bytes_;
  double disk_budget_bytes_;  // The keyframes that are needed, and one that is not, may exceed it.
  std::deque<Run> runs_;
};

}  // namespace petri
