#pragma once

#include "game/board/navigator.h"
#include "game/board/playback.h"
#include "game/commands/command_runner.h"
#include "render/theme.h"
#include "ui/widgets/widgets.h"

namespace petri {

// The cards that sit round the edges while the game goes on.

// Cuts its room off `area`, if that has enough.
void show_timeline(Widgets& ui, CommandRunner& commands, Playback& playback, const Frame& frame,
                   Box& area);

// Draws a card with a title and a button that runs `command` to close it. Returns the title's row,
// which it cuts off `body`, the card's inside.
Box show_side_card(Widgets& ui, CommandRunner& commands, Box& body, std::string_view title,
                   std::string_view command);

Box graph_box(const Widgets& ui, const Box& area);
void show_graph(Widgets& ui, CommandRunner& commands, const Frame& frame, const Box& box);

float minimap_side(const Widgets& ui);
// Whether the minimap would show anything that the window does not.
bool minimap_is_useful(const Frame& frame, const Camera& camera);
Box minimap_box(const Widgets& ui, const Viewport& map, const Box& area);
void show_minimap(Widgets& ui, Navigator& navigator, const Sample& map, const Look& look,
                  const Box& box);

// A square of cells that stays in the corner.
Box close_up_box(const Widgets& ui, const Box& area);
void show_close_up(Widgets& ui, CommandRunner& commands, const Sample& cells, const Look& look,
                   const Box& box);

// The magnifier, beside the pointer.
void show_lens(Widgets& ui, const Sample& cells, const Look& look, Spot pointer, const Box& window);

}  // namespace petri
