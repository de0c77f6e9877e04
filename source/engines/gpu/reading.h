#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/workers.h"
#include "engines/gpu/device_board.h"
#include "life/viewport.h"

// The device does the looking, and only the answers come back. Rows and columns are counted from
// the board's top left.
namespace petri::gpu {

struct Survey {
  std::uint64_t population = 0;
  std::uint64_t blocks_with_cells = 0;
  CellRect bounds;
};

Survey survey_board(DeviceBoard& board);
void sample_board(DeviceBoard& board, const Viewport& viewport, std::span<std::uint8_t> texels);
Pattern copy_area(DeviceBoard& board, const CellRect& area, const Workers& workers);
// Squares of 2^shrink cells a side, no smaller than a block, that between them hold every cell.
std::vector<CellRect> squares_with_cells(DeviceBoard& board, int shrink);

}  // namespace petri::gpu
