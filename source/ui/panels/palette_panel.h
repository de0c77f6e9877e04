#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class CommandRunner;
class Scripts;
class Workspace;

// Finds any command or script by its words, and explains the words of Life.
std::unique_ptr<PanelView> make_palette_panel(Host& host, CommandRunner& commands,
                                              Workspace& workspace, Scripts& scripts);

}  // namespace petri
