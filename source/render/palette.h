#pragma once

#include <cstdint>

#include "render/heat.h"
#include "render/theme.h"

namespace petri {

// The tables that give a Look to the kernels of heat.h.

Ramp ramp_for(const Look& look, bool zoomed_out);
StateHeats state_heats_for(const Look& look, int states);
ShuffleTable cooling_over(std::uint64_t generations);
// Steps that close this fraction of a gap, from 0 to 1.
ShuffleTable smoothing_steps(double fraction);

}  // namespace petri
