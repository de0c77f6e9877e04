#pragma once

#include <optional>

#include "ui/platform/system.h"

namespace petri {

// Where a window is asked to be. With none of these, the system chooses.
struct WindowPlace {
  std::optional<int> monitor;   // From 1, which is the main one.
  bool spans_monitors = false;  // While it is fullscreen.
  std::optional<ForeignWindow> parent;
};

}  // namespace petri
