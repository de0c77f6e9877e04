#pragma once

#include <memory>

#include "life/engine.h"

namespace petri {

// A memoised quadtree, for two-state rules on the plane. Throws an Error for any other setup.
std::unique_ptr<Engine> make_hashlife_engine(EngineSetup setup);

}  // namespace petri
