#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/byte_grid/byte_scratch.h"
#include "life/rules/life_like.h"

namespace petri {

// A tile with its halo is a window of 32x32 cells. A kernel copies the windows of the tiles that
// are awake next to each other, and steps them as one board: what leaks from one window into the
// next spoils only halos.
struct alignas(32) SoupTile {
  static constexpr int halo = 4;  // Also the generations in a step.
  static constexpr int side = 24;
  static constexpr int window_side = side + 2 * halo;

  // Bit x + halo is set if the state in column x is not 0.
  std::array<std::uint32_t, side> rows{};
  // The 3x3 tiles round it, row by row. Tile 0 stands for any that is not there, and stays empty.
  std::array<std::uint32_t, 9> around{};
  std::uint32_t missing = 0;  // Bit n is set if around[n] is 0.
  int population = 0;
  bool is_counted = true;
  bool is_awake = false;
  CellPoint place;  // In tiles.
};

// The state in column x is byte x + halo of its row. The rest of the row is 0.
struct alignas(32) SoupTileStates {
  std::array<std::array<std::uint8_t, SoupTile::window_side>, SoupTile::side> rows{};
};

// A kernel takes the chosen tiles a step on, and gives for each the tiles that its changes may
// affect, itself among them: bit n stands for around[n].
struct SoupStep {
  std::span<SoupTile> tiles;
  std::span<const std::uint32_t> chosen;
  std::uint16_t* affected;
  std::vector<std::uint8_t>& scratch;
};

// For two states and a count of eight neighbours.
void step_soup_bits(const LifeLike& rule, const SoupStep& step);
// For any rule that reaches one cell. Each tile has its entry in `states`.
void step_soup_bytes(const ByteRulePair& rules, std::span<SoupTileStates> states,
                     const SoupStep& step);

}  // namespace petri
