#include "game/commands/command_list.h"

#include <span>
#include <string_view>
#include <utility>

#include "game/commands/command_makers.h"

namespace petri {
namespace {

Commands every_group() {
  Commands all;
  const auto add = [&](std::string_view group, Commands commands) {
    for (Command& command : commands) {
      command.group = group;
      all.push_back(std::move(command));
    }
  };
  add("Play", play_commands());
  add("Draw", draw_commands());
  add("Stamps", stamp_commands());
  add("Edit", edit_commands());
  add("Selection", selection_commands());
  add("Cursor", cursor_commands());
  add("View", view_commands());
  add("Board", board_commands());
  add("Board", rule_commands());
  add("Files", file_commands());
  add("Tabs", anywhere(tab_commands()));
  add("Study", study_commands());
  add("Look", anywhere(look_commands()));
  add("Window", window_commands());
  return all;
}

}  // namespace

std::span<const Command> all_commands() {
  static const Commands commands = every_group();
  return commands;
}

}  // namespace petri
