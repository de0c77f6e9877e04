#pragma once

#include <cstdint>
#include <vector>

#include "engines/byte_grid/byte_tile.h"
#include "life/topology.h"

// Where a tile and its eight neighbours do not say all, because the rule reaches far or the board
// is a tube, the tiles are stepped by areas. Each is copied out with a border as wide as the reach.
// Nothing sleeps.
namespace petri {

// They cover all that the next generation must write, and no two meet one tile.
std::vector<CellRect> byte_areas_to_step(const ByteTileMap& tiles, int phase, int reach,
                                         const Topology& topology);

// Makes the other phase of the tiles under `area`, which must all be there, and returns its
// population.
std::int64_t step_byte_area(const ByteRule& rule, const ByteTileMap& tiles, int phase,
                            const CellRect& area, const Topology& topology);

}  // namespace petri
