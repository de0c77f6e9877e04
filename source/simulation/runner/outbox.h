#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "simulation/runner/mailbox.h"

namespace petri {

// What the next frame has to tell beside the board.
struct Outbox {
  std::vector<Notice> notices;
  Answers answers;

  // The request that is being carried out, or 0.
  Sequence serving = 0;
  // Whether it counts as done all the same, since later ones have been served on its way.
  bool was_overtaken = false;
  std::optional<Progress> progress;  // Once it has taken long.

  void say(std::string text, Notice::Kind kind = Notice::Kind::Info) {
    notices.push_back({kind, std::move(text), serving});
  }
};

}  // namespace petri
