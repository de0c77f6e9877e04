#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class BoardChanges;
struct Frame;

// Edits the pattern's name, author and comments, above the facts of the board.
std::unique_ptr<PanelView> make_info_panel(Host& host, BoardChanges& changes, const Frame& frame);

}  // namespace petri
