#pragma once

#include <vector>

#include "analysis/shape.h"

// Cells touch if they are within the rule's reach of each other, in one generation or from one to
// the next. What touches at any time is of one object, so that a census is the same in every phase.
namespace petri::analysis {

// The first phase, in the parts that never touch.
std::vector<Cells> lasting_islands(const Cycle& whole, const Rule& rule);

bool touch(const Cells& first, const Cells& second, const Rule& rule);

}  // namespace petri::analysis
