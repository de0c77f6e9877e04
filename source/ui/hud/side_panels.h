#pragma once

#include "ui/widgets/widgets.h"

namespace petri {

class Game;

// The cards that sit along the bottom while the game goes on.

// Cuts its room off `area`.
void show_timeline(Widgets& ui, Game& game, Box& area);

Box graph_box(const Box& area);
void show_graph(Widgets& ui, Game& game, const Box& box);

inline constexpr float minimap_side = 140;
// Whether the minimap would show anything that the window does not.
bool minimap_is_useful(const Game& game);
Box minimap_box(const Game& game, const Box& area);
void show_minimap(Widgets& ui, Game& game, const Box& box);

}  // namespace petri
