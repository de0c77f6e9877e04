#pragma once

#include "editor/camera.h"
#include "render/theme.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// Makes square cells round, by covering their corners with the background.
class RoundCells {
 public:
  explicit RoundCells(SDL_Renderer* renderer) : renderer_(renderer) {}

  // For a camera that shows_cell_edges.
  void draw(const Camera& camera, Colour background);

 private:
  SDL_Renderer* renderer_;
  TextureHandle stencil_;  // For a square of cells.
  int cell_pixels_ = 0;
  Colour background_;
};

}  // namespace petri
