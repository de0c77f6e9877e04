#pragma once

#include <cstdint>
#include <vector>

#include "engines/byte_grid/byte_step.h"
#include "engines/byte_grid/byte_tile.h"
#include "life/topology.h"

// Tiles are stepped by areas. Each is copied out with a border as wide as the rule's reach.
// The areas cover only what is within reach of a change; see ByteTile.
namespace petri {

// They cover all that the next generation must write, and no two meet one tile.
std::vector<CellRect> byte_areas_to_step(const ByteTileMap& tiles, int phase, int reach,
                                         const Topology& topology);

// Makes the other phase of the tiles under `area`, which must all be there. It may be made again
// before the generation ends.
void step_byte_area(const ByteRule& rule, const ByteTileMap& tiles, int phase, const CellRect& area,
                    const Topology& topology);

// Once all the areas have been stepped from `phase`. Returns the population of the other.
std::uint64_t finish_byte_areas(const ByteTileMap& tiles, int phase);

}  // namespace petri
