#pragma once

#include "cli/arguments.h"
#include "cli/console.h"

namespace petri {

// `petri run --seconds`: films the game with no window. Throws an Error, or Interrupted.
void make_clip(const RunArguments& arguments, Console& console);

}  // namespace petri
