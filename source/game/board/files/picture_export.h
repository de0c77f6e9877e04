#pragma once

#include <string>

#include "game/board/appearance.h"
#include "game/board/editing/selector.h"
#include "game/board/navigator.h"
#include "game/last_choices.h"
#include "game/tasks.h"
#include "render/picture.h"

namespace petri {

// Writes it in a task that is completed even on exit. The outcome comes as a message.
void export_png(Tasks& tasks, Messages& messages, const std::string& path, Picture picture);

// Makes still pictures of the selection, or without one of the view.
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

  Framing framing(bool of_selection, const PictureChoices& choices) const;
  Look look(const PictureChoices& choices) const;

  // The outcome comes as a message.
  void save_png(const std::string& path);
  // The same of the view, for the exit: it waits, and throws an Error.
  void save_png_now(const std::string& path);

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
