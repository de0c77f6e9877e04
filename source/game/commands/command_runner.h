#pragma once

#include "game/commands/command.h"

namespace petri {

// All that a button, a menu or the help needs of the game.
class CommandRunner {
 public:
  explicit CommandRunner(Game& game) : game_(game) {}

  // A command that is not enabled says why. A failure becomes a message.
  void run(const Command& command);
  void run(std::string_view name) { run(command_named(name)); }

  bool is_enabled(const Command& command) const { return why_disabled(command).empty(); }
  bool is_checked(const Command& command) const;
  std::vector<KeyChord> keys_of(const Command& command) const;
  // Its first key; or empty, also where there is likely no keyboard.
  std::string key_label(const Command& command) const;

 private:
  std::string_view why_disabled(const Command& command) const;

  Game& game_;
};

}  // namespace petri
