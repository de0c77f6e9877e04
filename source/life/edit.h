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

  bool empty() const {
    return cleared.empty() && erased.empty() && added.empty() && toggled.empty();
  }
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

void apply(Engine& engine, const Edit& edit);

}  // namespace petri
