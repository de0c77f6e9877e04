#pragma once

#include "base/serial_queue.h"
#include "game/commands/command_runner.h"
#include "game/messages.h"
#include "ui/widgets/widgets.h"

namespace petri {

// What the game tells or asks the player. Cards stack up from the bottom of `area`.

Box progress_box(const Box& area);
// True if the player cancels.
bool show_progress(Widgets& ui, const Box& box, const Progress& progress);

// Only their buttons take clicks, so the board below them can be drawn on.
void show_messages(Widgets& ui, CommandRunner& commands, const Messages& messages, Box area,
                   bool with_hints);

// Dims the whole window, which answers nothing else meanwhile.
void show_question(Widgets& ui, Messages& messages, const Theme& theme, const Box& window);

}  // namespace petri
