#include "game/commands/command_makers.h"

#include <fmt/format.h>

#include <utility>

#include "game/game.h"

namespace petri {

Command repeating(Command command) {
  command.repeats = true;
  return command;
}

Command switch_of(std::string_view name, std::string_view help, std::string_view keys,
                  const std::function<bool(const Game&)>& is_on,
                  const std::function<void(Game&, bool)>& set) {
  return {name, help, keys, [is_on, set](Game& game) { set(game, !is_on(game)); }, {}, is_on};
}

Command setting(std::string_view name, std::string_view help, std::string_view keys,
                bool Settings::*value) {
  return watching(switch_of(
      name, help, keys, [=](const Game& game) { return game.board().appearance.is_on(value); },
      [=](Game& game, bool on) {
        game.board().appearance.set(value, on);
        game.messages.say(fmt::format("{}: {}", help, on ? "on" : "off"));
      }));
}

Command panel(std::string_view name, std::string_view help, std::string_view keys, Panel which) {
  Command command = switch_of(
      name, help, keys, [=](const Game& game) { return game.host.is_open(which); },
      [=](Game& game, bool open) { game.host.set_open(which, open); });
  command.suits_script = is_side_panel(which) && which != Panel::Timeline;
  return command;
}

Command needing(bool (*is_met)(const Game&), std::string_view otherwise, Command command) {
  command.why_disabled = [=](const Game& game) {
    return is_met(game) ? std::string_view() : otherwise;
  };
  return command;
}

Command on_selection(Command command) {
  return needing([](const Game& game) { return game.board().selector.has_selection(); },
                 "Select some cells first, with the select tool", std::move(command));
}

Command anywhere(Command command) {
  command.needs_board = false;
  return command;
}

std::vector<Command> anywhere(std::vector<Command> commands) {
  for (Command& command : commands) command.needs_board = false;
  return commands;
}

Command watching(Command command) {
  command.suits_script = true;
  return command;
}

Command keeping(Command command) {
  command.why_disabled = [other = std::move(command.why_disabled)](const Game& game) {
    if (game.host.traits().is_in_page)
      return std::string_view("A game that is embedded in a page keeps nothing");
    return other ? other(game) : std::string_view();
  };
  return command;
}

Command copying(Command command) {
  command.run = [run = std::move(command.run)](Game& game) {
    game.host.expect_clipboard_text();
    run(game);
  };
  return command;
}

Command saying(std::string (*text)(const Game&), Command command) {
  command.run = [text, run = command.run](Game& game) {
    run(game);
    game.messages.say(text(game));
  };
  return command;
}

}  // namespace petri
