#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments.h"

namespace petri {

// Opens the window and returns when the game ends. It throws an Error to fail.
using Play = std::function<void(const PlayArguments&)>;

// The whole program: does what `words` (the arguments, without the program's name) ask, reports any
// failure in one line on standard error, and returns the exit status. Before it calls `play` it has
// checked that --output and --stats can be written.
int run_program(const std::vector<std::string>& words, const Play& play);

}  // namespace petri
