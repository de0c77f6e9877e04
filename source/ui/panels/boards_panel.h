#pragma once

#include <memory>

#include "ui/panels/panel_view.h"

namespace petri {

class Appearance;
class BoardList;
class CommandRunner;
class Messages;

// Every board that Petri keeps, to open, rename or delete.
std::unique_ptr<PanelView> make_boards_panel(Host& host, CommandRunner& commands, BoardList& boards,
                                             Messages& messages, const Appearance& appearance);

}  // namespace petri
