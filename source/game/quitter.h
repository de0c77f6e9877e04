#pragma once

#include "game/board/board.h"
#include "game/commands/command_runner.h"
#include "game/host.h"

namespace petri {

// Takes a wish to quit as far as Host::quit, and asks first if a save or a drawing would be lost.
class Quitter {
 public:
  Quitter(Host& host, Messages& messages, CommandRunner& commands, Board& board)
      : host_(host), messages_(messages), commands_(commands), board_(board) {}

  // `is_slow` is whether progress is being shown.
  void request(bool is_slow);
  void update();
  bool is_waiting() const { return awaiting_ != Awaiting::Nothing; }

  // Whether the player chose to quit without saving.
  bool has_given_up_drawing() const { return has_given_up_drawing_; }

 private:
  enum class Awaiting { Nothing, Save, Autosave };

  void secure_drawing();

  Host& host_;
  Messages& messages_;
  CommandRunner& commands_;
  Board& board_;
  Awaiting awaiting_ = Awaiting::Nothing;
  bool needs_save_to_succeed_ = false;
  bool has_given_up_drawing_ = false;
};

}  // namespace petri
