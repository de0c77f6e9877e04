#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/ambient.h"
#include "commands/analyst.h"
#include "commands/clipboard.h"
#include "commands/exporter.h"
#include "commands/files.h"
#include "commands/keeper.h"
#include "commands/playback.h"
#include "commands/pointer.h"
#include "storage/user_folders.h"

namespace petri {

struct GameOptions {
  // The part of the window that shows the board.
  PixelRect area;
  UserFolders folders;

  // The board that a file or board flags asked for; cells_in() gives the size that fits the window.
  // Without one the game comes back to the autosave, or shows the opening scene. With one, that
  // autosave is left alone.
  std::optional<NewBoard> board;
  bool fits_window = false;
  std::optional<std::uint64_t> seed;  // Of a soup that is already in the board's cells.
  std::string path;                   // The board's file, if it has one.
  std::vector<std::string> warnings;  // To show.

  EngineOptions engine;
  // These are flags, and are never saved.
  std::optional<int> cell_size_px;
  std::optional<double> speed;  // Infinity is top speed.
  bool paused = false;
  bool ambient = false;

  Clock clock = steady_seconds;
  SeedSource fresh_seed = Soup::random_seed;
  // Without threads all work happens inside update(), and the same inputs give the same game.
  bool threaded = true;
};

// The whole game but for its pixels. Each time round its loop the window passes in what has
// happened, calls update(), draws frame() and overlay(), and sleeps for seconds_until_update() or
// until Host::wake(). Panels call the parts directly; each part knows only those that it is given.
// Unless it says so, nothing throws: a failure becomes a message.
class Game {
 public:
  // Throws an Error if the board cannot be made. It calls the host first from update().
  Game(GameOptions options, Preferences& chosen_preferences, Host& window,
       const Checkpoint& checkpoint = {});

  void handle(const Input& input);
  // A command that is not enabled does nothing.
  void run(const Command& command);
  void run(std::string_view command_name);

  // Takes in finished work. True if frame() is new.
  bool update();
  // Nothing if there is nothing to wake up for, and 0 while a message fades.
  std::optional<double> seconds_until_update() const;
  // Waits for all the work that has been asked for, updating as it goes.
  void finish();

  // Waits for the board as it is after the requests so far. Throws a MemoryError.
  World wait_for_world();

  // Its view belongs at camera().pixels_of(frame().view.viewport).
  const Frame& frame() const { return runner_.frame(); }
  const Camera& camera() const { return navigator.camera(); }
  Overlay overlay() const;
  // Of long work, which Esc cancels.
  std::optional<Progress> progress() const;

  // Undoes the first of the things that Esc undoes.
  void escape();
  // Enter: the mouse button if the cursor is shown, and otherwise play or pause.
  void press_or_play();
  // For the window's close button too. It ends in Host::quit, perhaps after a question.
  void request_quit();

  // Call it once the loop has ended, for whatever reason. It discards an open gesture, stops the
  // board, completes saves, and writes the autosave and the settings; frame() is then the last.
  // Returns warnings for standard error.
  std::vector<std::string> close();
  // After close(): writes the board, or a picture of the view, by extension. Returns warnings.
  // Throws an Error.
  std::vector<std::string> write_output(const std::string& path, const Checkpoint& checkpoint = {});

 private:
  struct Start;

  Clock clock_;
  Autosave autosave_;
  std::unique_ptr<Start> start_;  // Until the first update().
  Runner runner_;

 public:
  Host& host;
  Preferences& preferences;
  Messages messages;
  Tasks tasks;
  Playback playback;
  Navigator navigator;
  BoardChanges board;
  Toolbox toolbox;
  Selector selector;
  Gestures gestures;
  Pointer pointer;
  Clipboard clipboard;
  Files files;
  Exporter exporter;
  Analyst analyst;
  Ambient ambient;

  ~Game();

 private:
  void handle_key(const KeyPressed& event);
  bool take_frame();
  void show_notices();
  bool cancel_long_work();

  Keeper keeper_;
  std::string running_key_;  // The key whose command is being run, if any.
  bool unattended_;          // Started in ambient mode and still in it: there is nothing to keep.
};

}  // namespace petri
