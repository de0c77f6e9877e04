#include "ui/board/glide_picture.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "render/smooth_scaling.h"
#include "ui/board/texel_copy.h"

namespace petri {
namespace {

// Nothing if the window would look past texels that do not repeat.
std::optional<ScaledAxis> glide_axis(double middle_texel, int texels, bool repeats, int pixels,
                                     double pixels_a_texel) {
  const double half = pixels / pixels_a_texel / 2;
  if (!repeats && (middle_texel < half || middle_texel + half > texels)) return std::nullopt;
  return ScaledAxis{texels, pixels, middle_texel - half, pixels_a_texel};
}

// The whole texels that the window touches, cut at the seam, at `factor` pixels each.
std::vector<TexelSpan> enlarged_spans(const ScaledAxis& axis, int factor) {
  const auto first = static_cast<int>(std::floor(axis.first_texel));
  const auto end =
      static_cast<int>(std::ceil(axis.first_texel + axis.pixels / axis.pixels_a_texel));
  std::vector<TexelSpan> spans;
  for (int texel = first; texel < end; texel += spans.back().texels) {
    const auto from = static_cast<int>(floor_mod(texel, axis.texels));
    const int count = std::min(end - texel, axis.texels - from);
    spans.push_back({from, count, (texel - first) * factor, count * factor});
  }
  return spans;
}

}  // namespace

GlidePicture::GlidePicture(SDL_Renderer* renderer)
    : renderer_(renderer), is_in_software_(!can_draw_quickly_to_textures(renderer)) {}

void GlidePicture::make(const Camera& camera, const Viewport& viewport, SDL_Texture* texture,
                        std::span<const Argb> texels) {
  exists_ = false;
  const std::optional<Glide> glide = camera.glide();
  if (!glide || viewport.shrink > 0 || texture == nullptr || (is_in_software_ && texels.empty()))
    return;
  const PixelRect area = camera.area();
  const bool repeats = camera.topology().is_plain_torus();
  if (repeats && camera.topology().size != CellSize{viewport.width, viewport.height}) return;
  const auto across = glide_axis(glide->x - static_cast<double>(viewport.corner.x), viewport.width,
                                 repeats, area.width, glide->cell_pixels);
  const auto down = glide_axis(glide->y - static_cast<double>(viewport.corner.y), viewport.height,
                               repeats, area.height, glide->cell_pixels);
  if (!across || !down) return;

  const auto to_float = [](double value) { return static_cast<float>(value); };
  if (is_in_software_) {
    stream_texels(renderer_, texture_, area.width, area.height,
                  [&](PixelRows rows) { scale_smoothly(texels, *across, *down, rows); });
    used_ = {0, 0, area.width, area.height};
    place_ = {to_float(area.x), to_float(area.y), to_float(area.width), to_float(area.height)};
    exists_ = texture_ != nullptr;
    return;
  }
  const auto factor = static_cast<int>(std::ceil(glide->cell_pixels));
  const std::vector<TexelSpan> columns = enlarged_spans(*across, factor);
  const std::vector<TexelSpan> rows = enlarged_spans(*down, factor);
  used_ = {0, 0, columns.back().first_pixel + columns.back().pixels,
           rows.back().first_pixel + rows.back().pixels};
  if (!ensure_target(renderer_, texture_, used_.w, used_.h)) return;
  const DrawingTo target(renderer_, texture_.get());
  SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
  SDL_SetTextureAlphaMod(texture, 255);
  for (const TexelSpan& y : rows) {
    for (const TexelSpan& x : columns) copy_span(renderer_, texture, x, y);
  }
  const auto start_of = [](const ScaledAxis& axis) {
    return (std::floor(axis.first_texel) - axis.first_texel) * axis.pixels_a_texel;
  };
  const double scale = glide->cell_pixels / factor;
  place_ = {to_float(area.x + start_of(*across)), to_float(area.y + start_of(*down)),
            to_float(used_.w * scale), to_float(used_.h * scale)};
  exists_ = true;
}

void GlidePicture::draw(double opacity) const {
  set_opacity(texture_.get(), opacity);
  SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeLinear);
  SDL_RenderCopyF(renderer_, texture_.get(), &used_, &place_);
}

}  // namespace petri
