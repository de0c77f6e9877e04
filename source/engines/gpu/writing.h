#pragma once

#include "engines/gpu/device_board.h"
#include "life/soup.h"
#include "life/tiling.h"

// Rows and columns are counted from the board's top left.
namespace petri::gpu {

// Every cell must be on the board.
void paste_cells(DeviceBoard& board, const Pattern& cells, Blend blend);
// Replaces an area with that part of a soup that covers the board. Throws Cancelled.
void fill_area(DeviceBoard& board, const CellRect& area, const Soup& soup,
               const Checkpoint& checkpoint = {});
// See Engine::toggle.
void toggle_cells(DeviceBoard& board, const Tiling& tiling, const Checkpoint& checkpoint);

}  // namespace petri::gpu
