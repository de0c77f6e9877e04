#pragma once

#include <functional>
#include <vector>

#include "editor/pixels.h"
#include "render/painter.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// A run of whole texels and the pixels that they fill, along one axis.
struct TexelSpan {
  int first_texel = 0;
  int texels = 0;
  int first_pixel = 0;
  int pixels = 0;

  friend bool operator==(const TexelSpan&, const TexelSpan&) = default;
};

// Cuts `whole` into spans that lie within the clip, with a texel that the clip cuts as a span of
// its own. The software renderer shifts cells when it clips a stretched copy, and its 16-bit
// fractions drift over a long one; spans need no clipping and are short enough to be exact.
std::vector<TexelSpan> spans_within(const TexelSpan& whole, int clip_first, int clip_end);

// Has `write` fill the top-left corner of a texture, which grows as it must and never shrinks.
void stream_texels(SDL_Renderer* renderer, TextureHandle& texture, int width, int height,
                   const std::function<void(PixelRows)>& write);

// The same for a texture that can be drawn to. False if there is none.
bool ensure_target(SDL_Renderer* renderer, TextureHandle& texture, int width, int height);
bool can_draw_quickly_to_textures(SDL_Renderer* renderer);

// While it lasts, the renderer draws to a texture.
class DrawingTo {
 public:
  DrawingTo(SDL_Renderer* renderer, SDL_Texture* target)
      : renderer_(renderer), before_(SDL_GetRenderTarget(renderer)) {
    SDL_SetRenderTarget(renderer, target);
  }
  DrawingTo(const DrawingTo&) = delete;
  DrawingTo& operator=(const DrawingTo&) = delete;
  ~DrawingTo() { SDL_SetRenderTarget(renderer_, before_); }

 private:
  SDL_Renderer* renderer_;
  SDL_Texture* before_;
};

void set_opacity(SDL_Texture* texture, double opacity);
void copy_span(SDL_Renderer* renderer, SDL_Texture* texture, const TexelSpan& x,
               const TexelSpan& y);
// Stretches a texture's top-left `width` by `height` texels over `to`, which may be far larger than
// the window, and draws the part within `clip`.
void copy_texels(SDL_Renderer* renderer, SDL_Texture* texture, int width, int height,
                 const PixelRect& to, const PixelRect& clip);

}  // namespace petri
