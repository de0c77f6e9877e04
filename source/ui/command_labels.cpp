#include "ui/command_labels.h"

#include <stdexcept>

namespace petri {

const Command& command_named(std::string_view name) {
  if (const Command* const command = find_command(name)) return *command;
  throw std::logic_error("there is no command " + std::string(name));
}

std::string key_label(const Game& game, const Command& command) {
  const std::vector<KeyChord> keys = game.preferences.keymap().keys_of(command);
  return keys.empty() ? std::string() : keys.front().name();
}

}  // namespace petri
