#pragma once

#include "editor/camera.h"

namespace petri {

// Whether cells are large enough for borders or round corners, and all of one size.
inline bool shows_cell_edges(const Camera& camera) {
  constexpr int least_cell_pixels = 6;
  return camera.zoom().pixels >= least_cell_pixels && camera.zoom().fraction == 0 &&
         !camera.glide();
}

constexpr int border_pixels(int cell_pixels) {
  return 1 + cell_pixels / 40;
}

}  // namespace petri
