#include <fmt/format.h>

#include "game/commands/command_list.h"
#include "game/commands/command_makers.h"
#include "game/game.h"

namespace petri {
namespace {

void next_theme(Game& game) {
  const auto index = static_cast<std::size_t>(&game.board().appearance.theme() - themes().data());
  const Theme& theme = themes()[(index + 1) % themes().size()];
  game.board().appearance.set_theme(theme);
  game.messages.say(fmt::format("Theme: {}", theme.title));
}

}  // namespace

Commands look_commands() {
  return {
      watching({"look.theme", "Next theme", "Ctrl+T", next_theme}),
      setting("look.plain", "Plain two-colour look", "C", &Settings::plain_look),
      setting("look.reduced_flashing", "Reduced flashing", "Shift+C", &Settings::reduced_flashing),
      setting("look.cell_borders", "Cell borders", "#", &Settings::cell_borders),
      setting("look.heavy_grid", "Every tenth grid line heavier", "", &Settings::heavy_grid),
      setting("look.glow", "Glow", "Shift+G", &Settings::glow),
      setting("look.inherited_colours", "Inherited colours", "Shift+I",
              &Settings::inherited_colours),
      setting("look.round_cells", "Round cells", "", &Settings::round_cells),
      panel("look.settings", "Look and settings", "Ctrl+,", Panel::Settings),
  };
}

}  // namespace petri
