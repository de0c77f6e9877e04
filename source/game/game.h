#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/commands/command_runner.h"
#include "game/film/recorder.h"
#include "game/modes/ambient.h"
#include "game/modes/tour.h"
#include "game/quitter.h"
#include "game/scripts/scripts.h"
#include "game/study/benchmark.h"
#include "game/study/hunt.h"
#include "game/study/stress_tab.h"
#include "game/workspace/board_list.h"

namespace petri {

// The whole game but for its pixels. Each time round its loop the window passes in what has
// happened, calls update(), draws the board's frame and overlay(), and sleeps for
// seconds_until_update() or until Host::wake(). Only commands and the window's own wiring take all
// of it. Unless it says so, nothing throws: a failure becomes a message.
class Game {
 public:
  // Throws an Error if the board cannot be made. It calls the host first from update().
  Game(GameOptions options, Preferences& chosen_preferences, Host& window,
       const Checkpoint& checkpoint = {});

  // The one in front. See Workspace for how long it lasts.
  Board& board() { return workspace.current(); }
  const Board& board() const { return workspace.current(); }

  void handle(const Input& input);
  // A file that has been dropped on the window.
  void take_drop(const std::string& path);
  // Whether a button is down on the board, so that pointer events must not go to the controls.
  bool is_dragging() const { return board().pointer.is_dragging() || scripts.holds_button(); }

  // Takes in finished work. True if the board's frame is new.
  bool update();
  // Nothing if there is nothing to wake up for, and 0 while a message fades.
  std::optional<double> seconds_until_update() const;
  // Waits for all the work that has been asked for, and any that it leads to, updating as it goes.
  void finish();

  Overlay overlay() const;
  // Of long work, which Esc cancels.
  std::optional<Progress> progress() const { return parts_.progress(); }

  // Undoes the first of the things that Esc undoes.
  void escape();
  // For the key whose command is being run, until it is released.
  void move_cursor(PixelPoint by);
  void start_tour();
  void set_ambient(bool on);
  void magnify() { board().magnifier.hold(running_key_); }
  // Enter: the mouse button if the cursor is shown, and otherwise play or pause.
  void press_or_play();

  // Of the selection or the view: a PNG, or a GIF of what is to come, by extension.
  void export_picture(const std::string& path);
  // See download_all_boards.
  void download_all();

  // For the window's close button too. It ends in Host::quit, perhaps after a question.
  void request_quit();
  // Writes the settings and the autosaves, and waits for them a short while.
  void save_now();

  struct Closing {
    std::vector<std::string> warnings;     // For standard error.
    bool has_lost_drawing = false;         // Without the player having chosen that.
    bool has_lost_hidden_drawing = false;  // The same, on a board that is not in front.
  };

  // Call it once the loop has ended, for whatever reason. It discards an open gesture, stops the
  // board, completes saves and recordings, and writes the autosaves and the settings; the frame is
  // then the last. The checkpoint can give up the saves.
  Closing close(const Checkpoint& checkpoint = {});
  // After close(): writes the board, or a picture of the view, by extension. If a tab
  // has that very file open, it is that tab's board. Returns warnings. Throws an Error.
  std::vector<std::string> write_output(const std::string& path, const Checkpoint& checkpoint = {});

  Host& host;
  Preferences& preferences;

 private:
  void handle_key(const KeyPressed& event);

  GameOptions options_;
  LastChoices choices_;

 public:
  Messages messages;
  Tasks tasks;
  Toolbox toolbox;
  KnownRules rules;
  Clipboard clipboard;
  CommandRunner commands;

 private:
  ProgramParts program_;

 public:
  Workspace workspace;
  BoardList boards;
  SceneShow scenes;
  Ambient ambient;
  Tour tour;
  Hunt hunt;
  Benchmark benchmark;
  StressTab stress;
  Recorder recorder;
  Scripts scripts;

 private:
  Quitter quitter_;
  PartList parts_;
  bool has_explained_cursor_ = false;
  std::string running_key_;  // The key whose command is being run, if any.
};

}  // namespace petri
