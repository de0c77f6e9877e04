#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/board/files/autosave_writer.h"
#include "game/game_options.h"
#include "game/messages.h"
#include "simulation/runner/runner.h"

namespace petri {

// Decides when the board is autosaved, and says when it cannot be.
class AutosaveScheduler {
 public:
  AutosaveScheduler(Autosave& autosave, Runner& runner, Messages& messages,
                    const GameOptions& options);

  void update(double now_seconds);
  // When update() next has something to do.
  std::optional<double> due_seconds() const;

  // Before boards that are not the player's come, while which update() is not called.
  void save_and_rest();

  // Starts to save whatever has been drawn, or asked to be. Once that is no longer under way,
  // has_succeeded() says what came of it.
  void save_drawings();
  bool is_under_way() { return requests_ > 0 || autosave_.is_writing(); }
  bool has_succeeded() { return !was_cancelled_ && autosave_.flush(); }

  // Saves what has changed and waits for the disk. Returns the problems not yet shown.
  std::vector<std::string> save_now(const Checkpoint& checkpoint);
  // After that: whether the last edit is on the disk.
  bool holds_drawings() { return safe_edit_count_ == runner_.frame().edit_count && !is_in_doubt(); }

 private:
  bool is_in_doubt() { return !autosave_.flush() && !is_huge_file_sound_; }
  double seconds_between_saves() const;
  void request_save(AutosaveWriter::Need need);
  void take(AutosaveWriter::Outcome outcome, std::uint64_t ticket);

  Autosave& autosave_;
  Runner& runner_;
  Messages& messages_;
  std::shared_ptr<AutosaveWriter> writer_;  // Requests share it, since the Runner outlives this.

  // As of the last request.
  std::uint64_t saved_revision_;
  std::uint64_t saved_edit_count_;
  std::uint64_t safe_edit_count_;  // As of the last that succeeded.
  std::optional<double> edited_seconds_;
  std::optional<double> changed_seconds_;
  double now_seconds_ = 0;
  int requests_ = 0;
  bool was_cancelled_ = false;

  bool is_huge_file_sound_ = false;
  bool has_loose_drawings_ = false;  // Restoring them would take a run.
  // What saving a huge board took, for each byte of Frame::snapshot_bytes.
  double seconds_per_byte_ = 4e-9;
  double file_bytes_per_byte_ = 0.6;
};

}  // namespace petri
