#pragma once

#include <cstdint>
#include <optional>

#include "life/soup_symmetry.h"
#include "render/theme.h"

namespace petri {

// Zero and null are as the game shows it, and for a GIF one loop.
struct PictureChoices {
  int side_px = 0;  // The most that the longer side may be.
  int frames = 0;
  const Theme* theme = nullptr;
};

struct SoupShape {
  SoupSymmetry symmetry;
  // If it is not 0, the soup is only a square of so many cells in the middle. Not for the plane.
  std::int64_t patch_side = 0;
  std::optional<CellSize> size_on_plane;  // Without one, a soup there fills the view.
};

// What the player last chose in a panel. It serves every board, until the game ends.
struct LastChoices {
  std::optional<double> density;
  SoupShape soup_shape;
  PictureChoices picture;
};

}  // namespace petri
