#pragma once

#include <array>
#include <functional>

#include "editor/pixels.h"
#include "render/theme.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// A soft light round bright cells, made on the GPU: the picture is halved again and again through
// render targets, and the blurred sum of those is added to the window.
class Glow {
 public:
  explicit Glow(SDL_Renderer* renderer);

  // `draw_cells` draws in the window's pixels, and whatever is brighter than `background` glows.
  // It does nothing on a renderer that cannot do it quickly.
  void add(const PixelRect& window, Colour background, const std::function<void()>& draw_cells);

 private:
  bool make_levels(const PixelRect& window);
  void copy(std::size_t from, SDL_Texture* to, SDL_BlendMode mode, double strength = 1);

  SDL_Renderer* renderer_;
  bool is_supported_ = false;
  PixelRect window_;
  std::array<TextureHandle, 5> levels_;  // From half the window's size down.
};

}  // namespace petri
