#pragma once

#include <memory>

#include "life/engine.h"

namespace petri {

// An empty engine that keeps a byte a cell, and so runs every rule on every board and on the plane.
// Throws MemoryError with the figures.
std::unique_ptr<Engine> make_byte_engine(EngineSetup setup);

// What that engine takes for a bounded board, whatever is on it.
double byte_board_memory_bytes(const Topology& topology);

}  // namespace petri
