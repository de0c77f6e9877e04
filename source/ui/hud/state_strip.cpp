#include "ui/hud/state_strip.h"

#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "render/painter.h"
#include "ui/hud/button_bar.h"
#include "ui/widgets/controls.h"

namespace petri {
namespace {

// As the board shows them.
std::vector<Argb> state_pixels(const Rule& rule, const Look& look) {
  Sample sample{.viewport = {{}, rule.states(), 1},
                .texels = std::vector<std::uint8_t>(rule.states()),
                .rule = rule};
  std::iota(sample.texels.begin(), sample.texels.end(), 0);
  std::vector<Argb> pixels(sample.texels.size());
  paint_still(sample, look, {pixels.data(), 0});
  return pixels;
}

std::string state_label(const Rule& rule, int state) {
  const std::string name = rule.name_of(static_cast<std::uint8_t>(state));
  return name.ends_with(fmt::format(" {}", state)) ? name : fmt::format("{}  {}", state, name);
}

}  // namespace

void show_state_strip(Widgets& ui, CommandRunner& commands, StatePicker& states, const Rule& rule,
                      const Look& look, Box& area) {
  constexpr int most_swatches = 25;
  const float swatch_width = ui.pressable(24);
  const float side = ui.pressable(bar_button_width);
  const float state_name_width = ui.is_for_thumbs() && area.width < 150 + 7 * side ? 0 : 150;
  const float fixed_width = 2 * bar_padding + state_name_width + side;
  const int room =
      std::clamp(static_cast<int>((area.width - fixed_width) / swatch_width), 3, most_swatches);
  const int choices = rule.states() - 1;
  const bool has_pages = choices > room;
  const int shown = has_pages ? room - 2 : choices;
  const int page = 1 + (states.state() - 1) / shown * shown;
  const int first = std::min(page, choices - shown + 1);

  const float height = side + 2 * bar_padding;
  const Box card =
      area.cut_top(height, measure::gap)
          .centred(fixed_width + swatch_width * static_cast<float>(std::min(choices, room)),
                   height);
  ui.glass(card, 12);
  Box row = card.inset(bar_padding);
  show_bar_item(ui, commands, row.cut_right(side), {icons::dropper, "state.pick"});
  ui.canvas().text(state_label(rule, states.state()), row.cut_right(state_name_width).inset(8, 0),
                   {ui.skin().text, measure::small_text});
  if (has_pages && icon_button(ui, row.cut_left(swatch_width),
                               {.icon = icons::minus, .tooltip = "Earlier states"})) {
    states.choose(page > 1 ? page - shown : 1 + (choices - 1) / shown * shown);
  }
  if (has_pages && icon_button(ui, row.cut_right(swatch_width),
                               {.icon = icons::plus, .tooltip = "Later states"})) {
    states.choose(page + shown <= choices ? page + shown : 1);
  }

  const std::vector<Argb> pixels = state_pixels(rule, look);
  for (int state = first; state < first + shown; ++state) {
    const Box box = row.cut_left(swatch_width);
    const std::string label = state_label(rule, state);
    const Touch touch = ui.touch(label, box);
    if (touch.clicked) states.choose(state);
    ui.canvas().fill(box.centred(16, 16), pixels[state], 4);
    if (state == states.state()) {
      ui.canvas().outline(box.centred(24, 24), ui.skin().accent, 7, 2);
    } else {
      ui.canvas().outline(box.centred(16, 16), touch.hovered ? ui.skin().text : ui.skin().border,
                          4);
    }
    ui.tooltip(touch, box, label);
  }
}

}  // namespace petri
