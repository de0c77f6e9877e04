#pragma once

#include <string>
#include <vector>

#include "cli/arguments.h"
#include "life/new_board.h"

namespace petri {

// What becomes of the marks of a History or Super file.
enum class FileMarks {
  KeptUnderItsRule,
  KeptUnderAnyRule,  // That has two states.
  Dropped,
};

// The board that FILE and the BOARD flags ask for. It is made in two steps, so that the game can
// refuse bad input before it opens a window.
class BoardRequest {
 public:
  enum class Needs { AnyBoard, CellsInMemory };

  // Reads the file. Throws Cancelled, or an Error if it is bad, does not fit on the board, has
  // marks that a forced engine cannot hold, or would lose something by being saved in place.
  explicit BoardRequest(const BoardArguments& arguments, const Checkpoint& checkpoint = {},
                        FileMarks marks = FileMarks::KeptUnderItsRule,
                        Needs needs = Needs::AnyBoard);

  // For the game, whose window holds `window_cells` at the chosen cell size. Throws an Error if the
  // board is to fit the window and the file's pattern does not.
  NewBoard in_window(CellSize window_cells) const;

  // Throws UsageError if the board needs a size and nothing gives one.
  NewBoard without_window() const;

  // A line each, for the user. Those about the flags are for the terminal alone.
  const std::vector<std::string>& flag_warnings() const { return flag_warnings_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  // Makes a soup that is to fill `area`, if it is symmetric or the board cannot do that itself.
  void make_soup(WorldRecipe& world, const CellRect& area) const;
  void drop_marks(const Checkpoint& checkpoint);
  void require_engine_for_marks(FileMarks marks) const;

  BoardArguments arguments_;
  NewBoard board_;  // Its topology is the plane while the size is open.
  std::vector<std::string> warnings_;
  std::vector<std::string> flag_warnings_;
};

// The cells of FILE, without their marks. Throws as a BoardRequest does.
World world_to_study(const BoardArguments& board, const Checkpoint& checkpoint,
                     std::vector<std::string>& warnings);

}  // namespace petri
