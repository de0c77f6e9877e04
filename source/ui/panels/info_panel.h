#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

struct Frame;

// What the pattern's file says, and the facts of the board.
std::unique_ptr<PanelView> make_info_panel(Host& host, const Frame& frame);

}  // namespace petri
