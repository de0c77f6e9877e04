#pragma once

#include <memory>

#include "life/engine.h"

namespace petri {

// Measures the most that one thread could reach: its rate of vector logic operations, divided by
// the operations that a generation of Life needs. It takes some tens of milliseconds.
double packed_limit_updates_per_second();

}  // namespace petri
