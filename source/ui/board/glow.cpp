#include "ui/board/glow.h"

#include <algorithm>

#include "ui/graphics/canvas.h"

namespace petri {
namespace {

// SDL's OpenGL renderer wants one operation for colour and alpha, whose factors leave alpha alone.
SDL_BlendMode subtracting() {
  return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE,
                                    SDL_BLENDOPERATION_REV_SUBTRACT, SDL_BLENDFACTOR_ZERO,
                                    SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
}

}  // namespace

Glow::Glow(SDL_Renderer* renderer) : renderer_(renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  is_supported_ = (info.flags & SDL_RENDERER_ACCELERATED) != 0 &&
                  SDL_RenderTargetSupported(renderer) == SDL_TRUE &&
                  SDL_SetRenderDrawBlendMode(renderer, subtracting()) == 0;
}

bool Glow::make_levels(const PixelRect& window) {
  for (int level = 0; window != window_ && level < std::ssize(levels_); ++level) {
    levels_[level].reset(SDL_CreateTexture(
        renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
        std::max(1, window.width >> (level + 1)), std::max(1, window.height >> (level + 1))));
    SDL_SetTextureScaleMode(levels_[level].get(), SDL_ScaleModeLinear);
  }
  window_ = window;
  return std::find(levels_.begin(), levels_.end(), nullptr) == levels_.end();
}

void Glow::copy(std::size_t from, SDL_Texture* to, SDL_BlendMode mode, double strength) {
  SDL_SetRenderTarget(renderer_, to);
  SDL_SetTextureBlendMode(levels_[from].get(), mode);
  SDL_SetTextureAlphaMod(levels_[from].get(), static_cast<Uint8>(255 * strength));
  SDL_RenderCopy(renderer_, levels_[from].get(), nullptr, nullptr);
}

void Glow::add(const PixelRect& window, Colour background,
               const std::function<void()>& draw_cells) {
  if (!is_supported_ || !make_levels(window)) return;
  SDL_SetRenderTarget(renderer_, levels_[0].get());
  SDL_RenderSetScale(renderer_, 0.5F, 0.5F);
  fill_rect(renderer_, {0, 0, window.width, window.height}, background.pixel());
  draw_cells();
  copy(0, levels_[1].get(), SDL_BLENDMODE_NONE);
  SDL_SetRenderDrawBlendMode(renderer_, subtracting());
  SDL_SetRenderDrawColor(renderer_, background.red, background.green, background.blue, 255);
  SDL_RenderFillRect(renderer_, nullptr);
  for (std::size_t level = 2; level < levels_.size(); ++level)
    copy(level - 1, levels_[level].get(), SDL_BLENDMODE_NONE);
  // On the way back up, each level keeps a little of its own sharper picture.
  for (std::size_t level = levels_.size() - 1; level > 1; --level)
    copy(level, levels_[level - 1].get(), SDL_BLENDMODE_BLEND, 0.82);
  copy(1, nullptr, SDL_BLENDMODE_ADD, 0.7);
}

}  // namespace petri
