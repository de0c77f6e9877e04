#pragma once

#include <optional>

#include "life/soup.h"
#include "life/world.h"

namespace petri {

// A board to start or open.
struct NewBoard {
  World world;
  // If set, it fills the board in place of `world.cells`. The board must be bounded.
  std::optional<Soup> soup;
  PatternInfo info;
};

}  // namespace petri
