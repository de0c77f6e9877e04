#pragma once

#include "game/game_options.h"

namespace petri {

// Draws a game as its window would, but in memory. It needs no display, and any one thread may make
// and use it. Throws an Error.
Photographer make_photographer(PixelRect area);

}  // namespace petri
