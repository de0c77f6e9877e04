#pragma once

#include <optional>
#include <string>

#include "game/commands/command_runner.h"
#include "game/scripts/script_link.h"
#include "game/workspace/workspace.h"

namespace petri {

// The player's input while a script holds the tabs. It goes to a script that listens, and otherwise
// any drag moves the view.
class ScriptInput {
 public:
  ScriptInput(Workspace& workspace, const Preferences& preferences, CommandRunner& commands)
      : workspace_(workspace), preferences_(preferences), commands_(commands) {}

  // False if the game is to handle it as usual. `listener` is null unless the script listens.
  bool take(const Input& input, ScriptLink* listener);
  // An event that the script has handed back. It may have made that up, so only the view follows.
  void take_back(const std::string& words);
  // Whether the script has heard of a press and awaits the release.
  bool holds_button() const { return held_.has_value(); }

 private:
  bool handle(const KeyPressed& event, ScriptLink* listener);
  bool handle(const ButtonPressed& event, ScriptLink* listener);
  bool handle(const ButtonReleased& event, ScriptLink* listener);
  bool handle(const WheelTurned& event, ScriptLink* listener);
  bool handle(const KeyReleased& event, ScriptLink* listener);
  bool handle(const FocusLost& event, ScriptLink* listener);
  void say_why_once();

  Workspace& workspace_;
  const Preferences& preferences_;
  CommandRunner& commands_;
  std::optional<Button> held_;
  double wheel_notches_ = 0;
  bool has_said_why_ = false;
};

}  // namespace petri
