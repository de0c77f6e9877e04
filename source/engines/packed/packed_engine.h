#pragma once

#include <memory>

#include "life/engine.h"

namespace petri {

// Two states that depend on the count of all eight neighbours, on a plain torus, within dead edges
// or on the plane.
bool packed_engine_runs(const Rule& rule, const Topology& topology);

std::unique_ptr<Engine> make_packed_engine(EngineSetup setup);

// What a bounded board takes when there are cells all over it.
double packed_board_memory_bytes(const Topology& topology);

// Measures the most that one thread could reach: its rate of vector logic operations, divided by
// the operations that a generation of Life needs. It takes some tens of milliseconds.
double packed_limit_updates_per_second();

}  // namespace petri
