#pragma once

#include <memory>

#include "engines/choice.h"

namespace petri {

bool engine_runs(EngineKind kind, const Rule& rule, const Topology& topology);

// For any kind but Auto. Throws an Error that says what the engine is for, if it cannot run the
// rule or board.
std::unique_ptr<Engine> make_empty_engine(EngineKind kind, EngineSetup setup);

}  // namespace petri
