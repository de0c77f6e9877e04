#pragma once

#include <cstdint>

#include <vector>

#include "life/rule.h"
#include "render/heat.h"
#include "render/theme.h"

namespace petri {

// The tables that give a Look to the kernels of heat.h.

Ramp ramp_for(const Look& look, bool zoomed_out, double gain = 1);
// For inherited colours, these three take the place of that.
struct TintedRamp {
  Ramp ramp;
  Tinting tinting;
  Ramp wheel;  // The tints, by hue.
};
TintedRamp tinted_ramp_for(const Theme& theme, bool zoomed_out, double gain = 1);
StateHeats state_heats_for(const Look& look, int states, bool is_tinted);
// For the texels of a sample of activity.
StateHeats activity_heats();
// The pixel for each state, if the rule has colours of its own and the look shows them.
std::vector<std::uint32_t> own_colours_for(const Look& look, const Rule& rule);
ShuffleTable cooling_over(std::uint64_t generations);
// Steps that close this fraction of a gap, from 0 to 1.
ShuffleTable smoothing_steps(double fraction);

}  // namespace petri
