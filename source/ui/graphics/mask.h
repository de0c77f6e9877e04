#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace petri {

// How much of each pixel of a square a shape covers, row by row. SDL's renderers have no
// anti-aliasing of their own, so every curve and slope is drawn as a tinted mask.
struct Mask {
  int side = 0;
  std::vector<std::uint8_t> coverage;

  std::uint8_t at(int x, int y) const { return coverage[static_cast<std::size_t>(y) * side + x]; }
};

Mask disc_mask(int radius);
Mask ring_mask(int radius, int thickness);
// Empty within `radius`, and fading away over `spread` pixels beyond it.
Mask halo_mask(int radius, int spread);

// Rasterises a drawing on a 24x24 grid. It is a run of shapes, each a letter and its numbers:
//   L x y x y ...           a line through the points, with round ends
//   F x y x y ...           a filled polygon
//   R x y width height      the outline of a rectangle
//   A x y radius from to    an arc, in degrees clockwise from the right
//   D x y radius            a disc
Mask drawing_mask(std::string_view drawing, int side);

}  // namespace petri
