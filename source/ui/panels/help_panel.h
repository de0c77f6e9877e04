#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class CommandRunner;

// Every key, and what the mouse does.
std::unique_ptr<PanelView> make_help_panel(Host& host, CommandRunner& commands);

}  // namespace petri
