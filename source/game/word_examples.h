#pragma once

#include "formats/pattern_file.h"
#include "game/board/board_order.h"
#include "patterns/glossary.h"

namespace petri {

// How to show a word's example so that it can be followed.
struct ExampleView {
  CellRect area;
  double speed = 0;  // Generations a second.

  // It runs the example, to see where that goes.
  static ExampleView of(const GlossaryEntry& entry);
};

// Named for the word, with the explanation as its comment.
LoadedPattern example_pattern(const GlossaryEntry& entry);
// A board that plays it under that explanation, and is otherwise as `usual`.
BoardStart example_board(const GlossaryEntry& entry, BoardSetup usual);

}  // namespace petri
