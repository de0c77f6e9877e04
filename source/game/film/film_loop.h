#pragma once

#include <optional>

#include "life/engine.h"

namespace petri {

// The steps to leave out of a film, and how many then come round again.
struct FilmLoop {
  int start_up = 0;
  int length = 0;
};

// When the cells in `area` begin to repeat, if that is soon and worth a film of its own. Ash is
// not: what matters then is how it came about. The engine runs on. Throws Cancelled.
std::optional<FilmLoop> find_loop(Engine& engine, const CellRect& area, const BigCount& step,
                                  const Checkpoint& checkpoint);

}  // namespace petri
