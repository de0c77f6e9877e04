#pragma once

#include <memory>

#include "engines/catalogue.h"
#include "life/new_board.h"
#include "session/skipping_engine.h"

namespace petri {

// An engine that holds this board. One that is stored with drawings is run up to the last of them.
// Throws as make_engine does, and a MemoryError if it has no room to skip a run that is too long.
std::unique_ptr<SkippingEngine> engine_for_board(const NewBoard& board,
                                                 const EngineOptions& options,
                                                 const Checkpoint& checkpoint = {});

}  // namespace petri
