#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class CommandRunner;
class PatternFiles;

// The commands that people look for, under the menu button.
std::unique_ptr<PanelView> make_menu_panel(Host& host, CommandRunner& commands,
                                           PatternFiles& files);

}  // namespace petri
