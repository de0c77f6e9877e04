#pragma once

#include "base/workers.h"
#include "engines/packed/tile_grid.h"
#include "life/pattern.h"

// Questions about the front layer. Coordinates are the grid's.
namespace petri::packed {

// Counts each tile once for as long as it is unchanged.
std::uint64_t count_cells(TileGrid& grid, const Workers& workers);
CellRect find_bounds(TileGrid& grid);
Pattern copy_cells(TileGrid& grid, const CellRect& area, const Workers& workers);

}  // namespace petri::packed
