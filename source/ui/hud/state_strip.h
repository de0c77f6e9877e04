#pragma once

#include "game/board/editing/state_picker.h"
#include "game/commands/command_runner.h"
#include "render/theme.h"
#include "ui/widgets/widgets.h"

namespace petri {

// The rule's states in their colours, to choose the one to draw in. Cuts its room off `area`.
void show_state_strip(Widgets& ui, CommandRunner& commands, StatePicker& states, const Rule& rule,
                      const Look& look, Box& area);

}  // namespace petri
