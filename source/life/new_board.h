#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "life/edit.h"
#include "life/soup.h"
#include "life/world.h"

namespace petri {

// What is known about a board beside its cells. It goes wherever they go, undo included.
struct BoardFacts {
  PatternInfo info;
  std::optional<std::uint64_t> seed;  // Of the soup that it grew from.
  std::string path;                   // The file that it was opened from, or empty.
  bool fits_window = false;           // Whether its size follows the window's.

  friend bool operator==(const BoardFacts&, const BoardFacts&) = default;
};

// A board that stays in its file, and is read from there each time that an engine needs it.
struct StoredBoard {
  BigCount generation;  // Of the cells.
  CellRect bounds;
  std::uint64_t file_bytes = 0;
  // Hands the cells over a part at a time. Throws an Error if they turn out to be damaged.
  using Taker = std::function<void(const Pattern& part)>;
  std::function<void(const Workers&, const Checkpoint&, const Taker&)> read_cells;
  std::optional<Soup> soup;  // In place of those.
  // Made since, oldest first. The board must be run from each to the next.
  std::vector<DatedEdit> drawings;
  bool ends_cleanly = true;  // Or else more drawings cannot be added to the file.
};

// A board to open: from a file, flags, a panel, the autosave or the history.
struct NewBoard {
  World world;
  // If set, it fills the board in place of `world.cells`. The board must be bounded.
  std::optional<Soup> soup;
  BoardFacts facts;
  // If set, it too takes the place of `world.cells`. `world` has the generation of its last
  // drawing.
  std::shared_ptr<const StoredBoard> stored;

  CellRect bounds() const { return stored ? stored->bounds : world.cells.bounds(); }

  friend bool operator==(const NewBoard&, const NewBoard&) = default;
};

}  // namespace petri
