#include "ui/graphics/canvas.h"

#include <algorithm>
#include <cmath>

namespace petri {

void fill_rect(SDL_Renderer* renderer, const SDL_Rect& rect, Argb colour) {
  if (rect.w > 0 && rect.h > 0) fill_rects(renderer, {&rect, 1}, colour);
}

void fill_rects(SDL_Renderer* renderer, std::span<const SDL_Rect> rects, Argb colour) {
  if (rects.empty()) return;
  const std::uint8_t alpha = alpha_of(colour);
  SDL_SetRenderDrawBlendMode(renderer, alpha == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  SDL_SetRenderDrawColor(renderer, colour >> 16 & 255, colour >> 8 & 255, colour & 255, alpha);
  SDL_RenderFillRects(renderer, rects.data(), static_cast<int>(rects.size()));
}

SDL_Point size_of(const TextureHandle& texture) {
  SDL_Point size{};
  if (texture) SDL_QueryTexture(texture.get(), nullptr, nullptr, &size.x, &size.y);
  return size;
}

bool ensure_streaming(SDL_Renderer* renderer, TextureHandle& texture, int width, int height) {
  const auto [old_width, old_height] = size_of(texture);
  if (old_width != width || old_height != height) {
    texture.reset(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING,
                                    width, height));
  }
  return texture != nullptr;
}

void Canvas::begin_pass(float pixels_per_point, bool visible) {
  constexpr std::size_t max_cached_lines = 1500;
  if (visible_ && lines_.size() > max_cached_lines) {
    std::erase_if(lines_, [&](const auto& entry) { return entry.second.last_pass != pass_; });
  }
  pixels_per_point_ = pixels_per_point;
  visible_ = visible;
  opacity_ = 1;
  images_used_ = 0;
  ++pass_;
}

int Canvas::pixels(float points) const {
  return static_cast<int>(std::floor(points * pixels_per_point_ + 0.5F));
}

SDL_Rect Canvas::to_pixels(const Box& box) const {
  const int x = pixels(box.x);
  const int y = pixels(box.y);
  return {x, y, pixels(box.right()) - x, pixels(box.bottom()) - y};
}

void Canvas::set_clip(const std::optional<Box>& clip) {
  clip_ = clip;
  if (!visible_) return;
  SDL_Rect rect = to_pixels(clip.value_or(Box{}));
  // Some versions of SDL take an empty rectangle for none.
  if (rect.w <= 0 || rect.h <= 0) rect = {-2, -2, 1, 1};
  SDL_RenderSetClipRect(renderer_, clip ? &rect : nullptr);
}

void Canvas::fill_pixels(const SDL_Rect& rect, Argb colour) {
  fill_rect(renderer_, rect, faded(colour, opacity_));
}

SDL_Texture* Canvas::tinted(SDL_Texture* texture, Argb colour) const {
  SDL_SetTextureColorMod(texture, colour >> 16 & 255, colour >> 8 & 255, colour & 255);
  SDL_SetTextureAlphaMod(texture, alpha_of(faded(colour, opacity_)));
  return texture;
}

TextureHandle Canvas::mask_texture(const Mask& mask) {
  std::vector<Argb> white(mask.coverage.size());
  std::ranges::transform(mask.coverage, white.begin(),
                         [](Argb coverage) { return coverage << 24 | 0xFFFFFFU; });
  // The software renderer would run-length encode a static texture again at each change of tint.
  TextureHandle texture;
  ensure_streaming(renderer_, texture, mask.side, mask.side);
  SDL_UpdateTexture(texture.get(), nullptr, white.data(), mask.side * int{sizeof(Argb)});
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  return texture;
}

SDL_Texture* Canvas::round_texture(Round shape, int radius, int thickness) {
  TextureHandle& texture = rounds_[{shape, radius, thickness}];
  if (!texture) {
    texture = mask_texture(shape == Round::Disc   ? disc_mask(radius)
                           : shape == Round::Ring ? ring_mask(radius, thickness)
                                                  : halo_mask(radius, thickness));
  }
  return texture.get();
}

void Canvas::copy_corners(SDL_Texture* texture, const SDL_Rect& rect, int radius) {
  for (const int row : {0, 1}) {
    for (const int column : {0, 1}) {
      const SDL_Rect from{column * radius, row * radius, radius, radius};
      const SDL_Rect to{rect.x + column * (rect.w - radius), rect.y + row * (rect.h - radius),
                        radius, radius};
      SDL_RenderCopy(renderer_, texture, &from, &to);
    }
  }
}

void Canvas::fill(const Box& box, Argb colour, float radius) {
  if (!visible_ || alpha_of(colour) == 0) return;
  const SDL_Rect rect = to_pixels(box);
  const int r = std::max(0, std::min({pixels(radius), rect.w / 2, rect.h / 2}));
  if (r > 0) copy_corners(tinted(round_texture(Round::Disc, r, 0), colour), rect, r);
  fill_pixels({rect.x + r, rect.y, rect.w - 2 * r, r}, colour);
  fill_pixels({rect.x, rect.y + r, rect.w, rect.h - 2 * r}, colour);
  fill_pixels({rect.x + r, rect.y + rect.h - r, rect.w - 2 * r, r}, colour);
}

void Canvas::outline(const Box& box, Argb colour, float radius, float thickness) {
  if (!visible_) return;
  const SDL_Rect rect = to_pixels(box);
  const int t = std::max(1, pixels(thickness));
  const int r = std::max(0, std::min({pixels(radius), rect.w / 2, rect.h / 2}));
  if (r > 0) copy_corners(tinted(round_texture(Round::Ring, r, t), colour), rect, r);
  const int skip = std::max(r, t);
  fill_pixels({rect.x + r, rect.y, rect.w - 2 * r, t}, colour);
  fill_pixels({rect.x + r, rect.y + rect.h - t, rect.w - 2 * r, t}, colour);
  fill_pixels({rect.x, rect.y + skip, t, rect.h - 2 * skip}, colour);
  fill_pixels({rect.x + rect.w - t, rect.y + skip, t, rect.h - 2 * skip}, colour);
}

void Canvas::shadow(const Box& box, Argb colour, float radius, float spread) {
  if (!visible_) return;
  const SDL_Rect rect = to_pixels(box);
  const int r = std::max(1, std::min({pixels(radius), rect.w / 2, rect.h / 2}));
  const int s = std::max(1, pixels(spread));
  const int outer = r + s;
  SDL_Texture* const halo = tinted(round_texture(Round::Halo, r, s), colour);
  copy_corners(halo, {rect.x - s, rect.y - s, rect.w + 2 * s, rect.h + 2 * s}, outer);
  // The sides are the halo's middle row and column, stretched.
  for (const int far : {0, 1}) {
    const SDL_Rect column{outer, far * (outer + r), 1, s};
    const SDL_Rect across{rect.x + r, rect.y - s + far * (rect.h + s), rect.w - 2 * r, s};
    if (across.w > 0) SDL_RenderCopy(renderer_, halo, &column, &across);
    const SDL_Rect row{far * (outer + r), outer, s, 1};
    const SDL_Rect down{rect.x - s + far * (rect.w + s), rect.y + r, s, rect.h - 2 * r};
    if (down.h > 0) SDL_RenderCopy(renderer_, halo, &row, &down);
  }
}

void Canvas::icon(Icon icon, const Box& box, Argb colour, float size) {
  if (!visible_) return;
  const int side = pixels(size);
  TextureHandle& texture = icons_[{icon, side}];
  if (!texture) texture = mask_texture(drawing_mask(icon, side));
  const SDL_Rect rect = to_pixels(box);
  const SDL_Rect to{rect.x + (rect.w - side) / 2, rect.y + (rect.h - side) / 2, side, side};
  SDL_RenderCopy(renderer_, tinted(texture.get(), colour), nullptr, &to);
}

void Canvas::image(const Box& box, std::span<const Argb> pixels, int width_pixels, Fit fit) {
  if (!visible_ || pixels.empty()) return;
  if (images_used_ == images_.size()) images_.emplace_back();
  TextureHandle& texture = images_[images_used_++];
  const int height = static_cast<int>(pixels.size()) / width_pixels;
  if (!ensure_streaming(renderer_, texture, width_pixels, height)) return;
  SDL_UpdateTexture(texture.get(), nullptr, pixels.data(), width_pixels * int{sizeof(Argb)});
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  SDL_Rect to = to_pixels(box);
  if (fit == Fit::Centre) {
    to = {to.x + (to.w - width_pixels) / 2, to.y + (to.h - height) / 2, width_pixels, height};
  }
  SDL_RenderCopy(renderer_, tinted(texture.get(), 0xFFFFFFFFU), nullptr, &to);
}

}  // namespace petri
