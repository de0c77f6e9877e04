#pragma once

#include "simulation/frame.h"
#include "ui/widgets/widgets.h"

namespace petri {

class Game;

// What the game tells or asks the player. Cards stack up from the bottom of `area`.

Box progress_box(const Box& area);
// True if the player cancels.
bool show_progress(Widgets& ui, const Box& box, const Progress& progress);

// They take no clicks, so the board below them can be drawn on.
void show_messages(Widgets& ui, const Game& game, Box area, bool with_hints);

// Dims the whole window, which answers nothing else meanwhile.
void show_question(Widgets& ui, Game& game, const Box& window);

}  // namespace petri
