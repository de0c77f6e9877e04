#pragma once

#include <optional>

#include "render/theme.h"

namespace petri {

// Zero and null are as the game shows it, and for a GIF one loop.
struct PictureChoices {
  int side_px = 0;  // The most that the longer side may be.
  int frames = 0;
  const Theme* theme = nullptr;
};

// What the player last chose in a panel. It serves every board, until the game ends.
struct LastChoices {
  std::optional<double> density;
  PictureChoices picture;
};

}  // namespace petri
