#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/input.h"

namespace petri {

class Game;

// One user action. The toolbar, the keys, the palette, the help and the manual all read this.
struct Command {
  std::string_view name;  // "play.toggle". Settings files hold these, so none may ever change.
  std::string_view help;  // "Play or pause".
  std::string_view keys;  // The defaults, with spaces between: "+ =". May be empty.
  std::function<void(Game&)> run;
  // Why it cannot run now, or empty if it can. Unset if it always can.
  std::function<std::string_view(const Game&)> why_disabled;
  // Unset if it is never shown as switched on.
  std::function<bool(const Game&)> checked;
  bool repeats = false;       // Whether holding its key runs it again.
  bool needs_board = true;    // Then it cannot run in the stress test's tab.
  bool suits_script = false;  // Only then can it run while a script does.
  std::string_view group;     // "Play". Commands of a group are next to each other.
};

std::span<const Command> all_commands();
// Null if there is none.
const Command* find_command(std::string_view name);
// For a name that the program itself holds: a wrong one is a bug, and throws std::logic_error.
const Command& command_named(std::string_view name);
// For the palette: the commands that mention every word of `query`, best first.
std::vector<const Command*> search_commands(std::string_view query);

// What the mouse does, for the help and the manual.
struct MouseHelp {
  std::string_view input;
  std::string_view help;
};
std::span<const MouseHelp> mouse_help();
std::span<const MouseHelp> touch_help();

// Which key runs which command.
class Keymap {
 public:
  // The key to have in place of a default one, if any.
  using Substitute = std::function<std::optional<KeyChord>(const KeyChord&)>;

  // The defaults.
  explicit Keymap(const Substitute& substitute = {});

  // Gives the command these keys and no others, taking them from any command that had them.
  void bind(const Command& command, const std::vector<KeyChord>& chords);

  // Null if there is none.
  const Command* command_for(const KeyChord& chord) const;
  std::vector<KeyChord> keys_of(const Command& command) const;

 private:
  std::vector<std::pair<KeyChord, const Command*>> bindings_;
};

}  // namespace petri
