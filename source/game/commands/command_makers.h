#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "game/commands/command.h"
#include "game/host.h"

namespace petri {

// Ways to make a command.

Command repeating(Command command);
Command switch_of(std::string_view name, std::string_view help, std::string_view keys,
                  const std::function<bool(const Game&)>& is_on,
                  const std::function<void(Game&, bool)>& set);
Command setting(std::string_view name, std::string_view help, std::string_view keys,
                bool Settings::*value);
Command panel(std::string_view name, std::string_view help, std::string_view keys, Panel which);
Command needing(bool (*is_met)(const Game&), std::string_view otherwise, Command command);
Command on_selection(Command command);
// One that has no need of the board in front.
Command anywhere(Command command);
std::vector<Command> anywhere(std::vector<Command> commands);
// One that changes no board and opens no panel, and so may run while a script does.
Command watching(Command command);
// One that stores something, or speaks of what is stored, and so is not for a game in a page.
Command keeping(Command command);
// One whose text reaches the clipboard only once the board has answered.
Command copying(Command command);
// After its effect, it says what the value now is.
Command saying(std::string (*text)(const Game&), Command command);

}  // namespace petri
