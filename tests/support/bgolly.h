#pragma once

#include <string>

#include "life/world.h"

namespace petri {

// Golly's command-line program, as an oracle. Tests that ask it skip where it is not installed.
bool bgolly_is_installed();

struct BgollyResult {
  std::string rule;  // In Golly's spelling, with the board's suffix.
  Pattern cells;     // With the top left of their bounds at 0,0: bgolly writes no position.
};

// Takes a small world at generation 0 with at most 25 states. Throws an Error if bgolly fails.
BgollyResult bgolly_advance(const World& world, int generations);

}  // namespace petri
