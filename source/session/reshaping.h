#pragma once

#include "life/world.h"

namespace petri {

// A board, and the cells that the last changes of size left outside it.
struct CutBoard {
  World world;
  Pattern cut_off;
};

// See Document::set_topology.
CutBoard reshaped(const CutBoard& board, const Topology& topology,
                  const Checkpoint& checkpoint = {});

}  // namespace petri
