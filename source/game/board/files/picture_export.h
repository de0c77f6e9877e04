#pragma once

#include <string>

#include "game/board/editing/selector.h"
#include "game/board/navigator.h"
#include "game/preferences.h"
#include "game/tasks.h"

namespace petri {

// Makes pictures of the selection, or without one of the view.
class PictureExport {
 public:
  PictureExport(Runner& runner, Tasks& tasks, Messages& messages, const Preferences& preferences,
                const Camera& camera, const Selector& selector)
      : runner_(runner),
        tasks_(tasks),
        messages_(messages),
        preferences_(preferences),
        camera_(camera),
        selector_(selector) {}

  // They last until the game ends. Zero and null are as the game shows it, and for a GIF one loop.
  struct Choices {
    int side_px = 0;  // The most that the longer side may be.
    int frames = 0;
    const Theme* theme = nullptr;
  };
  Choices& choices() { return choices_; }

  // A PNG, or a GIF of the generations to come, by extension. The outcome comes as a message.
  void save_image(const std::string& path);
  // The same of the view, for the exit: it waits, and throws an Error.
  void save_view_now(const std::string& path);

 private:
  Runner& runner_;
  Tasks& tasks_;
  Messages& messages_;
  const Preferences& preferences_;
  const Camera& camera_;
  const Selector& selector_;
  Choices choices_;
};

}  // namespace petri
