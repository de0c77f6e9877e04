#pragma once

#include "game/commands/command_runner.h"
#include "ui/widgets/widgets.h"

namespace petri {

class Scripts;

// While a script runs: its name, its status line and a button to stop it, cut off the foot of
// `area`.
void show_script_sign(Widgets& ui, CommandRunner& commands, const Scripts& scripts, Box& area);

}  // namespace petri
