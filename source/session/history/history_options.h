#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "base/clock.h"
#include "session/document.h"

namespace petri {

// Where keyframes go that are too large for memory.
struct HistoryDisk {
  std::string folder;  // Empty for nowhere.
  double budget_bytes = 4.0 * (1 << 30);
};

struct HistoryOptions {
  // With none, nothing is kept and no time is spent on keeping it.
  std::size_t budget_bytes = 0;
  Clock clock = steady_seconds;
  HistoryDisk disk;
  // From an earlier run of the program; see RunnerOptions.
  SaveState save;
  std::optional<NewBoard> last_edit;
};

}  // namespace petri
