#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "commands/game.h"
#include "ui/frame_meter.h"

namespace petri {

// The game in its window. This is all that the program needs of `ui`, and it includes no SDL.
class GameWindow {
 public:
  // Flags, which override the settings and are never saved.
  struct Options {
    std::optional<PixelPoint> size;
    bool fullscreen = false;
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
  // Until the player quits, `stop` says so, or that long has passed since the first picture.
  void play(const Stop& stop, std::optional<double> seconds);
  // Safe from any thread: has play() ask `stop` again.
  static void wake();

  FrameMeter& meter();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace petri
