#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "game/scripts/running_script.h"
#include "game/scripts/script_input.h"

namespace petri {

// Lua scripts in the game, one at a time. A script works on copies of the boards, and holds the
// tabs as they are from its start until what it has made is in them.
class Scripts : public Part {
 public:
  Scripts(Workspace& workspace, const ProgramParts& program, CommandRunner& commands)
      : workspace_(workspace), program_(program), commands_(commands) {}

  // For the palette. It reads the player's folder.
  std::vector<Script> list() const { return scripts_to_offer(program_.options.folders.scripts()); }
  // It starts once the boards have done what they were asked before.
  void run(Script script);
  // Asks first.
  void offer(const std::string& path);

  bool is_running() const { return turn_.has_value(); }
  // These are empty unless one is running.
  std::string name() const { return turn_ ? turn_->script.name() : ""; }
  ScriptLine line() const { return running() != nullptr ? running()->line() : ScriptLine(); }
  // See RunningScript for these two.
  const ScriptQuestion* question() const;
  void answer(std::optional<std::string> text);

  // False if the game is to handle it as usual.
  bool take(const Input& input);
  bool take_drop(const std::string& path);
  bool holds_button() const { return turn_ && turn_->input.holds_button(); }

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  bool escape(Escape kind) override;
  // It waits until the script has ended, and what it has made is in the tabs.
  void stop() override;

 private:
  struct Turn {
    Script script;
    ScriptInput input;
    std::weak_ptr<Board> paused;             // For the script.
    std::unique_ptr<RunningScript> running;  // Null until it starts.
  };

  RunningScript* running() const { return turn_ ? turn_->running.get() : nullptr; }
  bool can_start();
  void ask_about(const Script& script);
  void pause_board();
  void end(const ScriptEnding& ending);
  void say_lastingly(std::string text, Message::Kind kind);

  Workspace& workspace_;
  ProgramParts program_;
  CommandRunner& commands_;
  std::optional<Script> offered_;  // Until the player has been asked.
  std::optional<Turn> turn_;
  bool is_last_word_wanted_ = false;
};

}  // namespace petri
