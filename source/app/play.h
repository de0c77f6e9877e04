#pragma once

#include "cli/arguments.h"

namespace petri {

// Plays the game in a window until it ends, then writes --output and --stats. Throws an Error.
void play(const PlayArguments& arguments);

}  // namespace petri
