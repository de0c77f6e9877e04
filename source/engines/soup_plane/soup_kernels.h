#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "engines/kernels/column_kernel.h"

namespace petri {

struct alignas(64) SoupTile {
  static constexpr int halo = 4;  // Also the generations in a step.
  static constexpr int side = 24;
  static constexpr int window_side = side + 2 * halo;

  // The 3x3 tiles round it, row by row. Tile 0 stands for any that is not there, and stays empty.
  std::array<std::uint32_t, 9> around{};
  std::uint32_t missing = 0;  // Bit n is set if around[n] is 0.
  int population = 0;
  bool is_counted = true;
  bool is_awake = false;
  CellPoint place;  // In tiles.
};

// A tile's cells in one of the planes of state_planes.h. Column x is bit x + halo.
struct alignas(32) SoupBits {
  std::array<std::uint32_t, SoupTile::side> rows{};
};

// The same with the halo. The windows of the tiles that are awake are stacked into one Column: what
// leaks from one window into the next spoils only halos.
struct alignas(64) SoupWindow {
  std::array<std::uint32_t, SoupTile::window_side> rows{};
};

struct SoupStep {
  std::span<const SoupTile> tiles;
  std::span<std::vector<SoupBits>> planes;  // Each has an entry for each tile.
  std::span<const std::uint32_t> chosen;
  std::uint16_t* affected;
  std::vector<SoupWindow>& scratch;  // For one kernel only.
};

// Takes the chosen tiles a step on, and gives for each the tiles that its changes may affect,
// itself among them: bit n stands for around[n].
void step_soup_tiles(const ColumnKernel& kernel, const SoupStep& step);

}  // namespace petri
