#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "render/heat.h"

namespace petri {

// The kernels of inherited colour. A hue is a byte that goes round a wheel, so 255 is next to 0.
// Each hue has a weight, which is the heat of the cells that bear it: where life is young it has
// more say than ash, and ash more than a trail. Like those of heat.h, these work on one row and
// touch its padding.

struct HueRow {
  std::uint8_t* hues;
  std::uint8_t* weights;

  HueRow operator+(std::ptrdiff_t blocks) const { return {hues + blocks, weights + blocks}; }
};

// The heaviest of three, or the mean of those that tie. The two at the sides first lose `toll`.
void take_heaviest(const std::array<HueRow, 3>& rows, std::uint8_t toll, std::size_t width,
                   const HueRow& heaviest);

// Gives `own` its new weights. Where cells were born, the hue becomes that of `parents`, or moves
// toward it if they are no heavier, and then turns by `drift`. Empty ground has their hue ready,
// and all else keeps its own.
void inherit_hues(const std::uint8_t* heats, const HueRow& parents, std::uint8_t drift,
                  std::size_t width, const HueRow& own);

// The greatest heat in each square of `side` rows, which are `stride` apart. The side is a power
// of 2. `heats` has room for `width` and as much again as twice the padding.
void hottest_in_blocks(const std::uint8_t* first_row, std::size_t stride, int rows, int side,
                       std::size_t width, std::uint8_t* heats);

// One channel of a wheel of 16 knots.
void tint_by_hue(const std::uint8_t* hues, const ShuffleTable& wheel, std::size_t width,
                 std::uint8_t* tints);
// To twice the width, with steps between. It reads one further at either end.
void stretch_tints(const std::uint8_t* tints, std::size_t width, std::uint8_t* stretched);

}  // namespace petri
