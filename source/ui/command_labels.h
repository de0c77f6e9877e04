#pragma once

#include <string>
#include <string_view>

#include "commands/game.h"

namespace petri {

// For names that the interface itself holds: a wrong one is a bug, and throws std::logic_error.
const Command& command_named(std::string_view name);

// Its first key, or empty.
std::string key_label(const Game& game, const Command& command);

}  // namespace petri
