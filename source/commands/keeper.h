#pragma once

#include <cstdint>
#include <optional>

#include "commands/board_changes.h"
#include "commands/messages.h"
#include "storage/autosave.h"

namespace petri {

// Decides when the board is autosaved, and says when it cannot be.
class Keeper {
 public:
  Keeper(Autosave& autosave, Runner& runner, Messages& messages, const BoardChanges& board,
         const Navigator& navigator);

  // Whether quitting now would lose something that the player drew.
  bool would_lose_drawing() const;

  void update(double now_seconds);
  // When update() next has something to do.
  std::optional<double> due_seconds() const { return save_due_ ? save_due_ : check_due_; }
  // Saves what has changed and waits for the disk. Returns the problems not yet shown.
  std::vector<std::string> save_now();

 private:
  bool is_too_large() const { return !Autosave::can_hold(runner_.frame().snapshot_bytes); }
  void request_save();

  Autosave& autosave_;
  Runner& runner_;
  Messages& messages_;
  const BoardChanges& board_;
  const Navigator& navigator_;
  std::uint64_t saved_revision_;
  std::uint64_t saved_edit_count_;
  std::optional<double> save_due_;
  std::optional<double> check_due_;  // When to look whether the last save went wrong.
  bool said_too_large_ = false;
  bool refused_ = false;
};

}  // namespace petri
