#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "base/geometry.h"
#include "life/pattern.h"

namespace petri {

// A grid of texels laid over the cells, each covering a square of 2^shrink cells a side. A sample
// is one byte a texel, row by row: at shrink 0 the cell's state, and beyond it a density_shade.
//
// `corner` lies a whole number of texels from the board's top-left cell, or from 0,0 on the plane.
// Nothing wraps: whatever is off the board samples as 0.
struct Viewport {
  static constexpr int max_shrink = 62;

  CellPoint corner;
  int width = 0;
  int height = 0;
  int shrink = 0;

  friend bool operator==(const Viewport&, const Viewport&) = default;

  std::size_t texel_count() const { return static_cast<std::size_t>(width) * height; }
  // The cells in view, cut to the coordinate range.
  CellRect cells() const;
  // The column and row of the texel that holds a cell of cells().
  CellPoint texel_of(CellPoint cell) const {
    const CellPoint offset = wrapping_difference(cell, corner);
    return {static_cast<std::int64_t>(static_cast<std::uint64_t>(offset.x) >> shrink),
            static_cast<std::int64_t>(static_cast<std::uint64_t>(offset.y) >> shrink)};
  }
};

// 0 for an empty texel, and otherwise from 1 up to 255 for a full one: a lone cell never vanishes.
inline std::uint8_t density_shade(double population, int shrink) {
  if (population <= 0) return 0;
  const auto side = static_cast<double>(std::int64_t{1} << shrink);
  return static_cast<std::uint8_t>(1 + std::min(254.0, population * (254 / (side * side))));
}

// The density_shade of each population.
void shade_counts(std::span<const float> populations, int shrink, std::span<std::uint8_t> texels);

// Samples a pattern at a cost that follows the viewport's size. Zoomed out, a pattern whose own
// grid is not the viewport's may have cells counted in the texel next to their own.
void sample(const Pattern& pattern, const Viewport& viewport, std::span<std::uint8_t> texels);

}  // namespace petri
