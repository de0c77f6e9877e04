#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "scripting/layers.h"

namespace petri {

// Its texts are UTF-8 with no control character but "\n", and may be of any length.
struct ScriptQuestion {
  enum class Kind { Text, Notice, Choice, FileToOpen, Folder, FileToSave };

  Kind kind = Kind::Text;
  std::string title;  // May be empty.
  std::string text;
  std::string initial;               // The answer to offer: a text, or a path.
  std::vector<std::string> choices;  // Of a Choice. The first is the default.
  bool can_cancel = true;            // By a button beside the choices, or by closing it.
  std::string cancel_label = "Cancel";
};

struct ScriptEnding {
  enum class Kind { Finished, Stopped, Failed };

  Kind kind = Kind::Finished;
  std::string error;  // One line, such as "tile.lua:12: CAUSE".
};

// The terminal or the game, as a script sees it. All of it is called on the script's thread. A call
// that waits must end, with nothing or by throwing Cancelled, once its checkpoint says so.
class ScriptHost {
 public:
  ScriptHost() = default;
  ScriptHost(const ScriptHost&) = delete;
  ScriptHost& operator=(const ScriptHost&) = delete;
  virtual ~ScriptHost() = default;

  // The board of the layer with this Layer::origin. It is asked for once, when first needed.
  virtual FirstBoard board_of(std::size_t origin, const Checkpoint& checkpoint) = 0;

  // A line for the status bar, in place of the last. It may come a million times a second, and an
  // empty one only clears that.
  virtual void say(const std::string& text, bool is_error) = 0;
  // The text, the choice or the path; any string for a Notice. Nothing if it was cancelled. An
  // Error ends the script.
  virtual std::optional<std::string> ask(const ScriptQuestion& question,
                                         const Checkpoint& checkpoint) = 0;

  virtual std::string clipboard_text(const Checkpoint& checkpoint) = 0;
  virtual void set_clipboard_text(std::string text) = 0;

  // From the first call on, the player's keys and clicks are the script's, until give_up_events().
  // Events are in Golly's words, such as "key m none", "click 100 5 left none" and "mup left".
  // Empty if there is none.
  virtual std::string next_event() = 0;
  virtual void give_up_events() {}
  // One that the script has no use for. It may move the view, but changes no board.
  virtual void pass_event(const std::string& /*event*/) {}
  // Nothing unless the pointer is over the board.
  virtual std::optional<CellPoint> pointer_cell() = 0;

  // The script would like its current layer to be seen. It may come a million times a second. False
  // if it is too soon for another picture; the layer is then offered again while the script waits.
  virtual bool show(Layer& /*layer*/, const Checkpoint& /*checkpoint*/) { return true; }
  // Where the player has moved the view of that layer since this was last called, if anywhere.
  virtual std::optional<LayerView> moved_view() { return std::nullopt; }

  // The last call, unless the script is given up. The boards are whole however it has ended, and
  // must not be used after it. It must not throw.
  virtual void finish(Layers& layers, const ScriptEnding& ending) = 0;
};

}  // namespace petri
