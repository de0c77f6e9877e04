#pragma once

#include <memory>

#include "engines/catalogue.h"
#include "formats/pattern_file.h"
#include "life/new_board.h"
#include "session/skipping_engine.h"

namespace petri {

// An engine that holds this board. One that is stored with drawings is run up to the last of them.
// Throws as make_engine does, and a MemoryError if it has no room to skip a run that is too long.
std::unique_ptr<SkippingEngine> engine_for_board(const NewBoard& board,
                                                 const EngineOptions& options,
                                                 const Checkpoint& checkpoint = {});

// As load_pattern into memory, but with what was drawn on a snapshot after it was written.
LoadedPattern load_whole_pattern(const std::string& path, const ReadOptions& options);

}  // namespace petri
