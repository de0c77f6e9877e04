#pragma once

#include <string>

#include "game/board/appearance.h"
#include "game/board/editing/selector.h"
#include "game/board/navigator.h"
#include "game/last_choices.h"
#include "game/tasks.h"

namespace petri {

// Makes pictures of the selection, or without one of the view.
class PictureExport {
 public:
  PictureExport(Runner& runner, Tasks& tasks, Messages& messages, const Appearance& appearance,
                const Camera& camera, const Selector& selector, PictureChoices& choices)
      : runner_(runner),
        tasks_(tasks),
        messages_(messages),
        appearance_(appearance),
        camera_(camera),
        selector_(selector),
        choices_(choices) {}

  PictureChoices& choices() { return choices_; }

  // A PNG, or a GIF of the generations to come, by extension. The outcome comes as a message.
  void save_image(const std::string& path);
  // The same of the view, for the exit: it waits, and throws an Error.
  void save_view_now(const std::string& path);

 private:
  Runner& runner_;
  Tasks& tasks_;
  Messages& messages_;
  const Appearance& appearance_;
  const Camera& camera_;
  const Selector& selector_;
  PictureChoices& choices_;
};

}  // namespace petri
