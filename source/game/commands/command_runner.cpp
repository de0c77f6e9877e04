#include "game/commands/command_runner.h"

#include "game/game.h"

namespace petri {

void CommandRunner::run(const Command& command) {
  if (is_enabled(command)) {
    game_.messages.report_errors([&] { command.run(game_); });
  } else {
    game_.messages.show({.text = std::string(why_disabled(command)),
                         .holds = [this, &command] { return !is_enabled(command); }});
  }
}

std::string_view CommandRunner::why_disabled(const Command& command) const {
  if (game_.workspace.is_held() && !command.suits_script) return Workspace::why_held;
  if (command.needs_board && game_.stress.is_in_front()) return StressTab::why_no_board;
  return command.why_disabled ? command.why_disabled(game_) : std::string_view();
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
