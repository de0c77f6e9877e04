#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Game;

// Gives the panel the parts of the game that it uses. Null for those that sit beside the game.
std::unique_ptr<PanelView> make_panel(Panel panel, Game& game);

}  // namespace petri
