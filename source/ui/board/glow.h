#pragma once

#include <array>
#include <functional>

#include "editor/pixels.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// A soft light round bright cells. The picture is multiplied by itself, which leaves next to
// nothing of a dark background and deepens the colours. That is halved again and again through
// render targets, and the blurred sum is added to the window. The sum cannot pass white, so a lone
// spark gets a wide halo and yet a crowd is not washed out.
class Glow {
 public:
  explicit Glow(SDL_Renderer* renderer);

  // Whether it takes little enough time for play.
  bool is_quick() const { return is_quick_; }
  // `draw_cells` draws in the window's pixels. Full strength is 1.
  void add(const PixelRect& window, double strength, const std::function<void()>& draw_cells);

 private:
  bool make_levels(const PixelRect& window);
  void copy(SDL_Texture* from, SDL_BlendMode mode, double strength = 1);

  SDL_Renderer* renderer_;
  bool is_quick_;
  PixelRect window_;
  // The picture and its square at half the window's size, and then each half the one before.
  std::array<TextureHandle, 7> levels_;
};

}  // namespace petri
