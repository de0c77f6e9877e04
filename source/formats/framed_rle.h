#pragma once

#include <string>

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

// RLE with the size of `frame`, which holds the cells, and the empty border that it gives them.
std::string framed_rle(const World& world, const CellRect& frame, const Checkpoint& checkpoint);

}  // namespace petri
