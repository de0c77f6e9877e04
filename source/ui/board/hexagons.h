#pragma once

#include <optional>
#include <span>

#include "editor/camera.h"
#include "ui/graphics/argb.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

struct HexagonPicture {
  std::span<const Argb> texels;  // Row by row. Those that are 0 are left out.
  int width = 0;
  PixelRect place;  // Where they would lie as squares.
  bool has_gaps = true;
  // If set, it covers all of the board's pixels, with this between and around the hexagons.
  std::optional<Argb> ground;
};

// Draws each texel as a hexagon. SDL has no such shape, so they are made in `texture`.
void draw_hexagons(SDL_Renderer* renderer, TextureHandle& texture, const Camera& camera,
                   const HexagonPicture& picture);

}  // namespace petri
