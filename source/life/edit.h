#pragma once

#include <vector>

#include "life/engine.h"

namespace petri {

// One gesture's change to the cells, made between two generations in the order of these members.
struct Edit {
  CellRect cleared;
  Pattern erased;
  Pattern added;
  Pattern toggled;
  // A feeder may also tell `added` apart, for the picture to give each source a hue.
  std::vector<Pattern> added_by_source;

  bool empty() const {
    return cleared.empty() && erased.empty() && added.empty() && toggled.empty();
  }
  double memory_bytes() const {
    return static_cast<double>(sizeof(Edit) + erased.memory_bytes() + added.memory_bytes() +
                               toggled.memory_bytes());
  }
};

struct DatedEdit {
  BigCount generation;
  Edit edit;
};

// Part of an area, and the offset that brings it onto the board.
struct BoardPiece {
  CellRect area;
  CellPoint offset;
};

// Cuts an area at the seams of a plain torus. On any other board, what is off the board is lost.
// Throws an Error if the area would go round the torus thousands of times.
std::vector<BoardPiece> pieces_on_board(const CellRect& area, const Topology& topology);

// The pattern with each piece brought onto the board.
Pattern wrapped(const Pattern& pattern, const Topology& topology);

// Drops the cells whose state the rule does not have.
Pattern fitted_to_rule(const Pattern& pattern, const Rule& rule);

// The same for cells that come from another rule. Marks that the new one lacks fall back to plainer
// ones, so that what was alive stays alive.
Pattern carried_over(const Pattern& pattern, const Rule& from, const Rule& to);

// The cells at the coordinates of `area`, which may lie across the seams of a plain torus.
Pattern copy_across_seams(Engine& engine, const CellRect& area, const Checkpoint& checkpoint = {});

// It reports progress but does not stop. After a MemoryError it may be half done.
void apply(Engine& engine, const Edit& edit, const Checkpoint& checkpoint = {});
// The edit that will take `edit` back, whether that is done or half done. It costs about as much.
Edit reverse_of(const Edit& edit, Engine& engine, const Checkpoint& checkpoint = {});

}  // namespace petri
