#include "ui/board/texel_copy.h"

#include <algorithm>
#include <cstdint>

#include "base/geometry.h"
#include "ui/graphics/canvas.h"

namespace petri {

std::vector<TexelSpan> spans_within(const TexelSpan& whole, int clip_first, int clip_end) {
  std::vector<TexelSpan> spans;
  if (whole.texels <= 0 || whole.pixels <= 0) return spans;
  const auto texel_at = [&](std::int64_t pixel) {
    return (pixel - whole.first_pixel) * whole.texels / whole.pixels;
  };
  const auto pixel_of = [&](std::int64_t texel) {
    return whole.first_pixel + ceil_div(texel * whole.pixels, whole.texels);
  };
  const std::int64_t exact_pixels = std::int64_t{32768} * whole.texels / whole.pixels;
  const std::int64_t end = std::min<std::int64_t>(clip_end, pixel_of(whole.texels));
  for (std::int64_t pixel = std::max(clip_first, whole.first_pixel); pixel < end;) {
    const std::int64_t texel = texel_at(pixel);
    std::int64_t end_texel = texel + 1;
    if (pixel_of(texel) == pixel) {
      end_texel = std::max(end_texel, texel_at(std::min(end, pixel + exact_pixels)));
    }
    const std::int64_t next = std::min(end, pixel_of(end_texel));
    spans.push_back({whole.first_texel + static_cast<int>(texel),
                     static_cast<int>(end_texel - texel), static_cast<int>(pixel),
                     static_cast<int>(next - pixel)});
    pixel = next;
  }
  return spans;
}

void stream_texels(SDL_Renderer* renderer, TextureHandle& texture, int width, int height,
                   const std::function<void(PixelRows)>& write) {
  const auto [old_width, old_height] = size_of(texture);
  if (!ensure_streaming(renderer, texture, std::max(width, old_width),
                        std::max(height, old_height))) {
    return;
  }
  const SDL_Rect corner{0, 0, width, height};
  void* first_row = nullptr;
  int pitch_bytes = 0;
  if (SDL_LockTexture(texture.get(), &corner, &first_row, &pitch_bytes) != 0) return;
  write(PixelRows{first_row, pitch_bytes});
  SDL_UnlockTexture(texture.get());
}

bool ensure_target(SDL_Renderer* renderer, TextureHandle& texture, int width, int height) {
  const auto [old_width, old_height] = size_of(texture);
  if (old_width >= width && old_height >= height) return true;
  // One that has had to grow will soon have to again.
  const auto grown = [&](int side) { return texture ? side + side / 4 : side; };
  texture.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                  std::max(old_width, grown(width)),
                                  std::max(old_height, grown(height))));
  return texture != nullptr;
}

bool can_draw_quickly_to_textures(SDL_Renderer* renderer) {
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  return (info.flags & SDL_RENDERER_ACCELERATED) != 0 &&
         SDL_RenderTargetSupported(renderer) == SDL_TRUE;
}

void set_opacity(SDL_Texture* texture, double opacity) {
  SDL_SetTextureBlendMode(texture, opacity < 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
  SDL_SetTextureAlphaMod(texture, static_cast<Uint8>(255 * opacity));
}

void copy_span(SDL_Renderer* renderer, SDL_Texture* texture, const TexelSpan& x,
               const TexelSpan& y) {
  const SDL_Rect texels{x.first_texel, y.first_texel, x.texels, y.texels};
  const SDL_Rect pixels{x.first_pixel, y.first_pixel, x.pixels, y.pixels};
  SDL_RenderCopy(renderer, texture, &texels, &pixels);
}

void copy_texels(SDL_Renderer* renderer, SDL_Texture* texture, int width, int height,
                 const PixelRect& to, const PixelRect& clip) {
  const auto columns = spans_within({0, width, to.x, to.width}, clip.x, clip.right());
  for (const TexelSpan& y : spans_within({0, height, to.y, to.height}, clip.y, clip.bottom())) {
    for (const TexelSpan& x : columns) copy_span(renderer, texture, x, y);
  }
}

}  // namespace petri
