#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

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

// Where a board's cells come from. Each of the three is usable as one.
class CellSource {
 public:
  using Stored = std::shared_ptr<const StoredBoard>;

  CellSource() = default;
  CellSource(Pattern cells) : source_(std::move(cells)) {}
  // It fills the board, which must be bounded.
  CellSource(const Soup& soup) : source_(soup) {}
  // Not null. The board has the generation of its last drawing.
  CellSource(Stored stored) : source_(std::move(stored)) {}

  // Exactly one of these three is set.
  const Pattern* pattern() const { return std::get_if<Pattern>(&source_); }
  std::optional<Soup> soup() const;
  Stored stored() const;

  // For cells that are known to be a pattern.
  const Pattern& in_memory() const { return std::get<Pattern>(source_); }
  // Empty for a soup.
  CellRect bounds() const;

  friend bool operator==(const CellSource&, const CellSource&) = default;

 private:
  std::variant<Pattern, Soup, Stored> source_;
};

// A World whose cells may have yet to be made or read.
struct WorldRecipe {
  Rule rule;
  Topology topology;
  BigCount generation;
  CellSource cells;

  // See CellSource::in_memory.
  World in_memory() const;

  friend bool operator==(const WorldRecipe&, const WorldRecipe&) = default;
};

// A board to open: from a file, flags, a panel, the autosave or the history.
struct NewBoard {
  WorldRecipe world;
  BoardFacts facts;

  CellRect bounds() const { return world.cells.bounds(); }

  friend bool operator==(const NewBoard&, const NewBoard&) = default;
};

}  // namespace petri
