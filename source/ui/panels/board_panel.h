#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class BoardChanges;
class Navigator;

// The size and edges of the board, and the soup to start on it.
std::unique_ptr<PanelView> make_board_panel(Host& host, BoardChanges& changes,
                                            Navigator& navigator);

}  // namespace petri
