#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/arguments.h"

namespace petri {

struct StartingBoard {
  World world;
  // If set, the board is bounded, `world.cells` is empty, and the engine is to be filled with this.
  std::optional<Soup> soup;
  // Of the soup, which on the plane is already in `world.cells`.
  std::optional<std::uint64_t> seed;
  PatternInfo info;
  std::vector<std::string> warnings;  // A line each, for the user.
  // Whether the board took its size from the window, and so should go on following it.
  bool fits_window = false;
};

// The board that FILE and the BOARD flags ask for. It is made in two steps, so that the game can
// refuse bad input before it opens a window.
class BoardRequest {
 public:
  // Reads the file. Throws an Error if it is bad or does not fit on the board, or Cancelled.
  explicit BoardRequest(const BoardArguments& arguments, const Checkpoint& checkpoint = {});

  // For the game, whose window holds `window_cells` at the chosen cell size. Throws an Error if the
  // board is to fit the window and the file's pattern does not.
  StartingBoard in_window(CellSize window_cells) const;

  // Throws UsageError if the board needs a size and nothing gives one.
  StartingBoard without_window() const;

 private:
  BoardArguments arguments_;
  StartingBoard board_;  // Its topology is the plane while the size is open.
};

std::unique_ptr<Engine> make_engine(const StartingBoard& board, const EngineOptions& options,
                                    const Checkpoint& checkpoint = {});

}  // namespace petri
