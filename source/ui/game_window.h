#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "game/game.h"
#include "ui/frame_meter.h"
#include "ui/platform/window_place.h"

union SDL_Event;

namespace petri {

class Interface;

// The game in its window. This is all that the program needs of `ui`, and it includes no SDL.
class GameWindow {
 public:
  // Flags, which override the settings and are never saved.
  struct Options {
    std::optional<PixelPoint> size;
    bool fullscreen = false;
    WindowPlace place;
    // Then it shows only the board, and any input ends it, unless it lies in another's window.
    bool is_screensaver = false;
    std::optional<HostTraits> traits;  // In place of the system's.
  };
  using Stop = std::function<bool()>;

  // Opens an empty window. Throws an Error if there is no display.
  GameWindow(const Options& options, Preferences& preferences);
  GameWindow(const GameWindow&) = delete;
  GameWindow& operator=(const GameWindow&) = delete;
  ~GameWindow();

  PixelRect area() const;
  // SDL's name for it.
  std::string renderer_name() const;

  // Makes the game, showing progress if that takes long. Throws an Error, or Cancelled if the
  // player or `stop` will not wait.
  Game& start(GameOptions options, const Stop& stop);
  // For an event that is not in SDL's queue. The next frame shows what it did.
  void handle(const SDL_Event& event);
  // Handles the events that have come and, if it is time, updates the game and shows it. It never
  // waits. Returns when, by steady_seconds(), it is next needed if no event comes first, or nothing
  // once the player has quit.
  std::optional<double> make_frame();
  // Updates the game and shows it, whether or not it is time.
  void make_frame_now();
  // Makes frames until the player quits, `stop` says so, that long has passed since the first
  // picture, or the display is lost; and then calls `end`. It may return before that: see
  // System::run.
  void play(const Stop& stop, std::optional<double> seconds, std::function<void()> end);
  // Then the window must be neither used, except through waiting(), nor destroyed.
  static bool has_lost_display();
  // For long work after play(): it shows the progress, and stops for Esc, its button or `stop`.
  Checkpoint waiting(const std::string& label, const Stop& stop);
  // Safe from any thread: has play() ask `stop` again.
  static void wake();

  FrameMeter& meter();
  // Once the game has started.
  const Interface& shown_interface() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace petri
