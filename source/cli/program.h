#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments.h"

namespace petri {

class Console;

// What takes the whole game, which this layer does not know. Each throws an Error to fail.
struct GameCommands {
  // Opens the window and returns when the game ends.
  std::function<void(const PlayArguments&)> play;
  std::function<void(const RunArguments&, Console&)> make_clip;
};

// The whole program: does what `words` (the arguments, without the program's name) ask, reports any
// failure in one line on standard error, and returns the exit status. Before it calls `play` it has
// checked that --output and --stats can be written.
int run_program(const std::vector<std::string>& words, const GameCommands& game);

}  // namespace petri
