#pragma once

#include <span>

#include "base/workers.h"
#include "engines/packed/tile_grid.h"
#include "life/viewport.h"

namespace petri::packed {

// Samples the front layer; the viewport is in the grid's coordinates. Close up it reads the cells
// in view, at most 256 to a texel. From further out it adds up counts that each tile keeps for as
// long as it is unchanged.
void sample_tiles(TileGrid& grid, const Viewport& viewport, std::span<std::uint8_t> texels,
                  const Workers& workers);

// See Engine::sample_activity. It knows of nothing smaller than a patch.
bool sample_changing_patches(TileGrid& grid, const Viewport& viewport,
                             std::span<std::uint8_t> texels);

}  // namespace petri::packed
