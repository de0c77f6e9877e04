#pragma once

#include "life/world.h"

namespace petri {

// The world `generations` later, by a cell-by-cell method that is too simple to be wrong.
World reference_advance(World world, int generations);

}  // namespace petri
