#pragma once

#include <vector>

#include "base/serial_queue.h"
#include "game/commands/command_runner.h"
#include "game/messages.h"
#include "ui/widgets/scroll_page.h"

namespace petri {

// What the game tells or asks the player. Cards stack up from the bottom of `area`.

Box progress_box(const Box& area);
// True if the player cancels.
bool show_progress(Widgets& ui, const Box& box, const Progress& progress);

// Cuts them off `area`, the most urgent that it has room for and one at least, and returns their
// cards. Only their buttons take clicks, so the board below them can be drawn on.
std::vector<Box> show_messages(Widgets& ui, CommandRunner& commands, const Messages& messages,
                               Box& area, bool with_hints);

// Dims the whole window, which answers nothing else meanwhile.
void show_question(Widgets& ui, Messages& messages, const Theme& theme, ScrollPage& page);

}  // namespace petri
