#include "game/commands/command_runner.h"

#include "game/game.h"

namespace petri {

void CommandRunner::run(const Command& command) {
  if (is_enabled(command)) {
    game_.messages.report_errors([&] { command.run(game_); });
  } else {
    game_.messages.show({.text = std::string(command.why_disabled(game_)),
                         .holds = [this, &command] { return !is_enabled(command); }});
  }
}

bool CommandRunner::is_enabled(const Command& command) const {
  return !command.why_disabled || command.why_disabled(game_).empty();
}

bool CommandRunner::is_checked(const Command& command) const {
  return command.checked && command.checked(game_);
}

std::vector<KeyChord> CommandRunner::keys_of(const Command& command) const {
  return game_.preferences.keymap().keys_of(command);
}

std::string CommandRunner::key_label(const Command& command) const {
  const std::vector<KeyChord> keys = keys_of(command);
  return keys.empty() || game_.host.traits().is_for_thumbs ? std::string() : keys.front().name();
}

}  // namespace petri
