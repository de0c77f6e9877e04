#pragma once

#include "cli/arguments.h"

namespace petri {

// Plays the game in a window until it ends, then writes --output and --stats. Throws an Error. In a
// browser it returns once the game has begun.
void play(const PlayArguments& arguments);

}  // namespace petri
