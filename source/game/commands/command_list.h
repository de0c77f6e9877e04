#pragma once

#include <vector>

#include "game/commands/command.h"

namespace petri {

using Commands = std::vector<Command>;

// The groups of all_commands(), by the file that has them.

// board_commands.cpp
Commands play_commands();
Commands view_commands();
Commands board_commands();
Commands tab_commands();
Commands study_commands();
// editing_commands.cpp
Commands draw_commands();
Commands stamp_commands();
Commands edit_commands();
Commands selection_commands();
Commands cursor_commands();
// look_commands.cpp
Commands look_commands();
// rule_commands.cpp
Commands rule_commands();
// window_commands.cpp
Commands file_commands();
Commands window_commands();

}  // namespace petri
