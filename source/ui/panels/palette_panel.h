#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class CommandRunner;

// Finds any command by its words.
std::unique_ptr<PanelView> make_palette_panel(Host& host, CommandRunner& commands);

}  // namespace petri
