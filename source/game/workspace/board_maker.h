#pragma once

#include <functional>
#include <memory>

#include "game/board/board.h"

namespace petri {

// Gets a new board's cells into an engine. A small board is ready at once, so that the next key or
// stroke finds it. Any other is made in the background, with progress that Esc cancels.
class BoardMaker {
 public:
  struct Made {
    BoardStart start;
    std::shared_ptr<Runner> runner;
  };
  using Make = std::function<BoardStart(const Checkpoint&)>;

  explicit BoardMaker(const ProgramParts& program)
      : program_(program),
        tasks_(program.messages, program.options.threaded, program.host.waker()) {}

  // Throws an Error.
  Made make_now(const Make& make, const Checkpoint& checkpoint) const;
  // Boards arrive in the order in which they were asked for. A failure becomes a message, which for
  // want of memory also gives `other_bytes`, what the hidden tabs hold.
  void make(const BoardOrder& order, double other_bytes, const std::function<void(Made)>& take);

  Tasks& tasks() { return tasks_; }
  const Tasks& tasks() const { return tasks_; }

 private:
  ProgramParts program_;
  Tasks tasks_;
};

// The settings, as far as no flag overrides them.
BoardSetup usual_setup(const Settings& settings, const GameOptions& flags);
BoardSetup overridden(BoardSetup setup, const GameOptions& flags);

// Throws an Error if the board cannot be read. One that is damaged, or that another game has open,
// becomes a copy with a warning.
BoardStart start_of_kept(const KeptBoard& kept, const std::shared_ptr<Autosave>& autosave,
                         const BoardSetup& usual, const Checkpoint& checkpoint);

}  // namespace petri
