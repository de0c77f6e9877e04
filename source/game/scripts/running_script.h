#pragma once

#include <memory>
#include <optional>
#include <string>

#include "game/scripts/script_landing.h"
#include "game/scripts/script_list.h"
#include "game/scripts/script_screen.h"
#include "scripting/script_run.h"

namespace petri {

// One run of a script, on the window's side. It serves the script's calls until that has ended, and
// then sets about landing what it has made.
class RunningScript {
 public:
  // The workspace must be held, and at rest. Throws an Error if the script cannot start.
  RunningScript(const Script& script, Workspace& workspace, const ProgramParts& program);
  RunningScript(const RunningScript&) = delete;
  RunningScript& operator=(const RunningScript&) = delete;
  ~RunningScript() { link_->hang_up(); }

  // Returns the events that the script has handed back.
  std::vector<std::string> update();
  // Whether update() is needed soon, even if the script sends no news.
  bool is_waiting() const { return is_stopping_ || screen_.is_waiting(); }
  void stop();

  const ScriptLine& line() const { return line_; }
  // Null unless it awaits an answer.
  const ScriptQuestion* question() const;
  // Nothing cancels the question.
  void answer(std::optional<std::string> text);
  // Null unless the player's keys and clicks are the script's.
  ScriptLink* listener() const;

  // Nothing until it has ended.
  const std::optional<ScriptEnding>& ending() const { return ending_; }
  bool has_changed_boards() const { return has_changed_boards_; }

 private:
  void serve(const std::shared_ptr<ScriptLink::Call>& call);
  void send_board(const Tab& tab, const std::shared_ptr<ScriptLink::Call>& call);
  void set_clipboard(std::string text);
  void drop_question();

  Workspace& workspace_;
  ProgramParts program_;
  ScriptOrigins origins_;
  std::shared_ptr<ScriptLink> link_;
  ScriptScreen screen_;
  ScriptLine line_;
  std::shared_ptr<ScriptLink::Call> asking_;
  std::optional<std::string> long_clipboard_text_;  // Too long for the system's.
  bool is_stopping_ = false;
  std::optional<ScriptOutcome> outcome_;  // Until the last picture is out of the way.
  std::optional<ScriptEnding> ending_;
  bool has_changed_boards_ = false;
  ScriptRun run_;
};

}  // namespace petri
