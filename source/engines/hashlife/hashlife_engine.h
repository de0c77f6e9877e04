#pragma once

#include <memory>

#include "life/engine.h"

namespace petri {

// A memoised quadtree. The rule must have two states, and the board must be the plane.
std::unique_ptr<Engine> make_hashlife_engine(EngineSetup setup);

}  // namespace petri
