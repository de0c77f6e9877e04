#pragma once

#include "analysis/analysis.h"

namespace petri::analysis {

// Follows a still life, oscillator or spaceship through one period for its bounds, heat, volatility
// and rules. What would take seconds is left out, and so are the rules of an object that works only
// on its own board. Throws Cancelled.
void add_measures(Identity& identity, const World& world, const Checkpoint& checkpoint);

}  // namespace petri::analysis
