#pragma once

#include "base/workers.h"
#include "engines/packed/tile_grid.h"
#include "life/engine.h"
#include "life/pattern.h"

// Questions about the front layer. Coordinates are the grid's.
namespace petri::packed {

// Counts each tile once for as long as it is unchanged.
std::uint64_t count_cells(TileGrid& grid, const Workers& workers);
std::uint64_t count_odd_cells(TileGrid& grid, const Workers& workers);
CellRect find_bounds(TileGrid& grid);
// Their bounds could be too wide for a CellRect.
bool has_cells_beyond_extent(const TileGrid& grid);
// See Engine::parts.
std::vector<CellRect> parts_with_cells(const TileGrid& grid);
EngineLoad load_of(const TileGrid& grid);
// About what a copy of them all would take.
double copy_bytes(const TileGrid& grid);
Pattern copy_cells(TileGrid& grid, const CellRect& area, const Workers& workers);

}  // namespace petri::packed
