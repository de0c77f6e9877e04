#include "ui/board/glow.h"

#include <algorithm>

#include "render/theme.h"
#include "ui/board/texel_copy.h"
#include "ui/graphics/canvas.h"

namespace petri {

Glow::Glow(SDL_Renderer* renderer)
    : renderer_(renderer), is_quick_(can_draw_quickly_to_textures(renderer)) {}

bool Glow::make_levels(const PixelRect& window) {
  for (int level = 0; window != window_ && level < std::ssize(levels_); ++level) {
    const int halvings = std::max(1, level);
    levels_[level].reset();
    ensure_target(renderer_, levels_[level], std::max(1, window.width >> halvings),
                  std::max(1, window.height >> halvings));
    SDL_SetTextureScaleMode(levels_[level].get(), SDL_ScaleModeLinear);
  }
  window_ = window;
  return std::find(levels_.begin(), levels_.end(), nullptr) == levels_.end();
}

// Strength goes by colour, since the alpha of a target is not the same on every renderer.
void Glow::copy(SDL_Texture* from, SDL_BlendMode mode, double strength) {
  const auto part = static_cast<Uint8>(255 * strength);
  SDL_SetTextureBlendMode(from, mode);
  SDL_SetTextureColorMod(from, part, part, part);
  SDL_RenderCopy(renderer_, from, nullptr, nullptr);
}

void Glow::add(const PixelRect& window, double strength, const std::function<void()>& draw_cells) {
  if (!make_levels(window)) return;
  const auto copy_level = [&](std::size_t from, std::size_t to, SDL_BlendMode mode) {
    const DrawingTo target(renderer_, levels_[to].get());
    copy(levels_[from].get(), mode);
  };
  {
    const DrawingTo target(renderer_, levels_[0].get());
    SDL_RenderSetScale(renderer_, 0.5F, 0.5F);
    SDL_RenderSetViewport(renderer_, nullptr);  // sdl2-compat would halve that as well.
    fill_rect(renderer_, {0, 0, window.width, window.height}, Colour().pixel());
    draw_cells();
  }
  copy_level(0, 1, SDL_BLENDMODE_NONE);
  copy_level(0, 1, SDL_BLENDMODE_MOD);
  for (std::size_t level = 2; level < levels_.size(); ++level) {
    copy_level(level - 1, level, SDL_BLENDMODE_NONE);
    // Light that is spread so thin would be rounded away.
    if (level == 3) copy_level(level - 1, level, SDL_BLENDMODE_ADD);
  }
  for (std::size_t level = levels_.size() - 1; level > 2; --level)
    copy_level(level, level - 1, SDL_BLENDMODE_ADD);
  copy(levels_[2].get(), SDL_BLENDMODE_ADD, 0.24 * strength);
}

}  // namespace petri
