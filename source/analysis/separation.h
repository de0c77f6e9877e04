#pragma once

#include <vector>

#include "analysis/objects.h"

namespace petri::analysis {

// How far round cells that do not repeat lie the catalysts and escorts that they need.
inline constexpr int working_margin = 12;

struct Separation {
  std::vector<PlacedObject> objects;
  std::vector<Cells> unsettled;  // The groups that repeat neither alone nor with their neighbours.
};

// Sorts a board's cells into objects, starting from the groups of those within `reach` of each
// other. Throws Cancelled.
Separation separate(ObjectFinder& finder, Cells cells, int reach, const Topology& topology = {},
                    const Checkpoint& checkpoint = {});

// The same from the groups that have no neighbour in common.
inline Separation separate(ObjectFinder& finder, const World& world, const Checkpoint& checkpoint) {
  return separate(finder, cells_of(world.cells), interaction_reach(world.rule), world.topology,
                  checkpoint);
}

}  // namespace petri::analysis
