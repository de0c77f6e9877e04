#include "render/palette.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "life/sample.h"

namespace petri {
namespace {

constexpr int knot_count = 16;

// A rule's colours were chosen for its own background, and some would vanish on the theme's.
Colour legible(Colour colour, const Theme& theme) {
  const Colour& ground = theme.background;
  const int distance = std::abs(colour.red - ground.red) + std::abs(colour.green - ground.green) +
                       std::abs(colour.blue - ground.blue);
  return distance >= 72 ? colour : mixed(colour, theme.text, 0.25);
}

struct ColourStop {
  double heat;
  Colour colour;
};

std::vector<ColourStop> colour_stops(const Look& look, bool zoomed_out) {
  const Theme& theme = *look.theme;
  const ColourStop empty{0, theme.background};
  // Zoomed out, the least heat of a texel with any cell in it.
  constexpr double faintest = 2 * heat::per_knot;
  if (look.plain && zoomed_out) {
    return {
        empty, {faintest, mixed(theme.background, theme.plain, 0.3)}, {heat::newborn, theme.plain}};
  }
  if (look.plain) return {empty, {heat::newborn, theme.plain}};
  if (zoomed_out) {
    return {empty,
            {faintest, mixed(theme.trail, theme.ages[0], 0.3)},
            {96, theme.ages[0]},
            {144, theme.ages[1]},
            {192, theme.ages[2]},
            {heat::newborn, theme.ages[3]}};
  }
  return {empty,
          {heat::trail, theme.trail},
          {heat::oldest, theme.ages[0]},
          {160, theme.ages[1]},
          {208, theme.ages[2]},
          {heat::newborn, theme.ages[3]}};
}

}  // namespace

Ramp ramp_for(const Look& look, bool zoomed_out, double gain) {
  const std::vector<ColourStop> stops = colour_stops(look, zoomed_out);
  Ramp ramp{};
  std::size_t next = 1;
  for (int knot = 0; knot < knot_count; ++knot) {
    const double at = knot * heat::per_knot;
    while (stops[next].heat < at) ++next;
    const ColourStop& from = stops[next - 1];
    const ColourStop& to = stops[next];
    const Colour colour =
        mixed(look.theme->background,
              mixed(from.colour, to.colour, (at - from.heat) / (to.heat - from.heat)), gain);
    ramp.red[knot] = colour.red;
    ramp.green[knot] = colour.green;
    ramp.blue[knot] = colour.blue;
  }
  return ramp;
}

StateHeats state_heats_for(const Look& look, int states) {
  // With nothing to tell it from, a live cell has the theme's most vivid colour.
  constexpr std::uint8_t vivid = 208;
  StateHeats table{};
  table.heats[1] = look.plain || states > 2 ? heat::newborn : vivid;
  if (states <= 2) return table;

  while ((states - 3) >> table.dying_shift >= knot_count - 2) ++table.dying_shift;
  const int groups = ((states - 3) >> table.dying_shift) + 1;
  const double first = look.plain ? 140 : 190;
  const double last = look.plain ? 40 : 92;
  for (int group = 0; group < groups; ++group) {
    const double heat = first + (last - first) * (group + 0.5) / groups;
    table.heats[2 + group] = static_cast<std::uint8_t>(heat);
  }
  return table;
}

StateHeats activity_heats() {
  constexpr int least_active = 112;
  StateHeats table{};
  table.heats[1] = heat::per_knot + heat::per_knot / 2;
  for (int level = 2; level <= Sample::most_active; ++level) {
    table.heats[level] = least_active + (heat::newborn - heat::per_knot - least_active) *
                                            (level - 2) / (Sample::most_active - 2);
  }
  return table;
}

ShuffleTable cooling_over(std::uint64_t generations) {
  // Most cells die young, so the first few generations get most of the ramp.
  constexpr ShuffleTable in_one{{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 7, 12, 20, 24, 28}};
  // A cell that is alive in two frames far apart may have died in between.
  constexpr std::uint64_t most_credited = 3;
  ShuffleTable cooling = in_one;
  for (std::uint8_t& loss : cooling) loss *= std::min(generations, most_credited);
  return cooling;
}

ShuffleTable smoothing_steps(double fraction) {
  ShuffleTable steps{};
  for (int knot = 0; knot < knot_count; ++knot) {
    const double gap = (knot + 0.5) * heat::per_knot;
    steps[knot] = fraction >= 1 ? 255 : static_cast<std::uint8_t>(std::ceil(gap * fraction));
  }
  return steps;
}

std::vector<std::uint32_t> own_colours_for(const Look& look, const Rule& rule) {
  if (!rule.colour_of(1)) return {};
  std::vector<std::uint32_t> pixels(256, look.theme->background.pixel());
  for (int state = 1; state < rule.states(); ++state) {
    const Colour plain =
        mixed(look.theme->background, look.theme->plain, rule.is_alive(state) ? 1 : 0.3);
    pixels[state] =
        (look.plain ? plain : legible(Colour::hex(rule.colour_of(state).value_or(0)), *look.theme))
            .pixel();
  }
  return pixels;
}

}  // namespace petri
