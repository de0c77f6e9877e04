#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "scripting/golly/evolver.h"
#include "scripting/lua/call.h"
#include "scripting/lua/supervisor.h"
#include "scripting/script_files.h"

namespace petri {

// Everything that a running script's commands work on.
class LuaScript {
 public:
  LuaScript(ScriptRequest wanted, ScriptHost& script_host, Supervisor& its_supervisor);

  static LuaScript& of(lua_State* lua) {
    return **static_cast<LuaScript**>(lua_getextraspace(lua));
  }

  Layer& layer() { return layers.current(); }
  ScriptBoard& board() { return *layer().board; }
  // That of the current layer, as far as it is on the board.
  std::optional<CellRect> selection();
  // The same, but it throws an Error if there is none.
  CellRect required_selection();
  // That of the current layer, with the player's own moves.
  LayerView& view();
  std::shared_ptr<ScriptBoard> make_board(ScriptBoard::Source source) const;

  // These make the script's bytes fit to show.
  void say(std::string_view text, bool is_error = false);
  // Says each line once it is whole, and finish_printing() the last.
  void print(std::string_view text);
  void finish_printing();
  std::optional<std::string> ask(ScriptQuestion question);

  // See ScriptHost. A file that the player drops is one that they have picked.
  std::string next_event();

  // Offers the current layer to the host, and offer_update() offers it again if that was too soon.
  void update();
  void offer_update() {
    if (has_unseen_update_) update();
  }
  void after_command() {
    if (updates_always) update();
  }
  // Waits, unless the script is stopped.
  void sleep(double seconds);
  // Whether this command still works once the script has been stopped or has called g.exit.
  bool may_go_on_with(const ScriptCommand& command) const;

  ScriptRequest request;
  ScriptHost& host;
  Supervisor& supervisor;
  const Checkpoint checkpoint;
  const Stopwatch age;
  ScriptFiles files;
  Layers layers;
  const std::size_t most_layers;
  Evolver evolver;

  bool updates_always = false;
  bool is_cancelled = false;  // By the player, at a question.
  int depth = 0;              // How many scripts are running, each opened by the one before.
  std::string closing_text;   // From g.continue.
  // Scripts set these and read them back. But for "drawingstate", they have no counterpart here.
  std::map<std::string, std::int64_t> options;
  std::map<std::string, std::array<std::int64_t, 3>> named_colours;
  std::map<std::string, std::string> named_folders;
  std::string cursor = "Draw";

 private:
  std::string unfinished_line_;
  bool has_unseen_update_ = false;
  const ScriptBoard* shown_board_ = nullptr;
};

// UTF-8 with no control character but "\n".
std::string shown_text(std::string_view bytes);

}  // namespace petri
