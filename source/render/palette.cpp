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

void set_knot(Ramp& ramp, int knot, Colour colour) {
  ramp.red[knot] = colour.red;
  ramp.green[knot] = colour.green;
  ramp.blue[knot] = colour.blue;
}

Ramp ramp_through(const std::vector<ColourStop>& stops, double gain) {
  Ramp ramp{};
  std::size_t next = 1;
  for (int knot = 0; knot < knot_count; ++knot) {
    const double at = knot * heat::per_knot;
    while (stops[next].heat < at) ++next;
    const ColourStop& from = stops[next - 1];
    const ColourStop& to = stops[next];
    const Colour colour = mixed(from.colour, to.colour, (at - from.heat) / (to.heat - from.heat));
    set_knot(ramp, knot, mixed(stops.front().colour, colour, gain));
  }
  return ramp;
}

// Each knot is what its hue adds to the background or, on a light one, takes from it.
Ramp wheel_of(const Theme& theme) {
  const auto away = [&](int from, int to) {
    return static_cast<std::uint8_t>(std::max(0, theme.is_light ? from - to : to - from));
  };
  const Colour& ground = theme.background;
  Ramp wheel{};
  for (int knot = 0; knot < knot_count; ++knot) {
    const double at = static_cast<double>(knot * theme.wheel.size()) / knot_count;
    const auto before = static_cast<std::size_t>(at);
    const Colour hue = mixed(theme.wheel[before], theme.wheel[(before + 1) % theme.wheel.size()],
                             at - std::floor(at));
    set_knot(
        wheel, knot,
        {away(ground.red, hue.red), away(ground.green, hue.green), away(ground.blue, hue.blue)});
  }
  return wheel;
}

}  // namespace

Ramp ramp_for(const Look& look, bool zoomed_out, double gain) {
  return ramp_through(colour_stops(look, zoomed_out), gain);
}

// Heat is the strength of the tint, and the youngest cells whiten beyond that.
TintedRamp tinted_ramp_for(const Theme& theme, bool zoomed_out, double gain) {
  const Colour& ground = theme.background;
  const Ramp ramp =
      ramp_through({{0, ground},
                    {heat::trail, mixed(ground, theme.is_light ? ground : Colour(), 0.6)},
                    {176, ground},
                    {heat::newborn, mixed(ground, theme.text, 0.3)}},
                   gain);
  const auto stop = [](double heat, std::uint8_t strength) {
    return ColourStop{heat, {.red = strength}};
  };
  const Ramp strengths = ramp_through(
      zoomed_out ? std::vector{stop(0, 0), stop(32, 70), stop(96, 150), stop(heat::newborn, 255)}
                 : std::vector{stop(0, 0), stop(heat::trail, 72),
                               stop(heat::oldest, theme.is_light ? 190 : 130), stop(192, 235),
                               stop(heat::newborn, 255)},
      gain);
  return {ramp, {strengths.red, theme.is_light}, wheel_of(theme)};
}

StateHeats state_heats_for(const Look& look, int states, bool is_tinted) {
  // With nothing to tell it from, a live cell has the theme's most vivid colour.
  constexpr std::uint8_t vivid = 208;
  StateHeats table{};
  table.heats[1] = look.plain || states > 2 ? heat::newborn : vivid;
  if (states <= 2) return table;

  while ((states - 3) >> table.dying_shift >= knot_count - 2) ++table.dying_shift;
  const int groups = ((states - 3) >> table.dying_shift) + 1;
  const double first = look.plain ? 140 : 190;
  const double last = look.plain ? 40 : is_tinted ? 64 : 92;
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
  if (!rule.colour_of(1) || look.hides_states) return {};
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
