#pragma once

#include <cstdint>
#include <vector>

#include "editor/tools.h"

namespace petri {

// Paints in texels, the squares of 2^shrink cells that are a pixel each when zoomed out, so that a
// mark is always visible and costs what its pixels cost.
struct Brush {
  // Texels too large to fill with cells get a patch of Solid or Soup. A Mask is for erasing: it
  // covers every texel whole, with shared nodes that cost nothing.
  enum class Paint { Solid, Soup, Mask };

  Paint paint = Paint::Solid;
  int size = 1;  // In texels.
  int shrink = 0;
  CellPoint grid_origin;  // A corner of some texel.
  std::uint64_t soup_seed = 0;
  Symmetry symmetry = Symmetry::None;
  CellPoint symmetry_centre;
  Grid grid = Grid::Square;

  // Texels outside `within` are left out. A shape of many thousands of texels,
  // which no window could show, is painted with larger ones.
  Pattern line(CellPoint from, CellPoint to, const CellRect& within = CellRect::everything()) const;
  Pattern outline(CellPoint corner, CellPoint opposite) const;
  Pattern circle(CellPoint centre, CellPoint on_rim) const;
};

// The cells from one end to the other, each touching the last. A very long line is sampled.
std::vector<CellPoint> cells_along(CellPoint from, CellPoint to);

// A point near `to` that is level with `from`, straight above or below it, or diagonal.
CellPoint straightened(CellPoint from, CellPoint to, Grid grid = Grid::Square);

}  // namespace petri
