#pragma once

#include "game/game_options.h"

namespace petri {

// Draws a game as its window would, but in memory. It needs no display, and any one thread may make
// and use it. It goes on from what the painter has seen. Throws an Error.
Photographer make_photographer(PixelRect area, Painter painter = {});

}  // namespace petri
