#include "ui/board/cell_layer.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "ui/board/hexagons.h"
#include "ui/board/texel_copy.h"
#include "ui/graphics/canvas.h"

namespace petri {
namespace {

// How far apart the laps of a torus are, or 0 if the next one is out of sight.
int lap_pixels(std::int64_t period, Zoom zoom, int window_pixels) {
  const std::int64_t texels = ceil_div(period, std::int64_t{1} << zoom.shrink);
  return texels > 2 * window_pixels / zoom.pixels
             ? 0
             : static_cast<int>(texels * zoom.parts() / Zoom::parts_of_pixel);
}

}  // namespace

void CellLayer::paint(const Frame& frame, const Camera& camera, const Look& look,
                      double now_seconds) {
  constexpr std::size_t most_hexagons = 1 << 20;
  const bool may_be_hexagons =
      frame.view.rule.grid() == Grid::Hexagonal && frame.view.texels.size() <= most_hexagons;
  paint_texture(frame, camera, look, now_seconds,
                may_be_hexagons || (camera.glide() && glide_.needs_texels()));
  glide_.make(camera, viewport_, texture_.get(), texels_);
}

void CellLayer::paint_texture(const Frame& frame, const Camera& camera, const Look& look,
                              double now_seconds, bool needs_copy) {
  const Sample& sample = frame.view;
  const bool same = sample.viewport == viewport_ && sample.revision == revision_ && look == look_ &&
                    frame.playing == was_playing_ && sample.is_activity == was_activity_ &&
                    needs_copy != texels_.empty();
  if (sample.texels.empty() || (same && !painter_.is_animating())) return;
  // The measured speed takes a moment to come, and the painter reads 0 as paused.
  if (!frame.playing || frame.generations_per_second > 0) speed_ = frame.generations_per_second;
  const Moment moment{now_seconds, frame.playing ? std::max(speed_, 1.0) : 0,
                      frame.is_fed && frame.playing,
                      camera.glide() ? camera.visible_cells() : CellRect()};
  texels_.resize(needs_copy ? sample.texels.size() : 0);
  const std::ptrdiff_t width = sample.viewport.width;
  stream_texels(renderer_, texture_, sample.viewport.width, sample.viewport.height,
                [&](PixelRows rows) {
                  if (!needs_copy) return painter_.paint(sample, look, moment, rows);
                  painter_.paint(sample, look, moment,
                                 {texels_.data(), width * std::ptrdiff_t{sizeof(Argb)}});
                  for (std::ptrdiff_t y = 0; y < sample.viewport.height; ++y) {
                    std::memcpy(static_cast<char*>(rows.first_row) + y * rows.pitch_bytes,
                                &texels_[y * width], width * sizeof(Argb));
                  }
                });
  viewport_ = sample.viewport;
  revision_ = sample.revision;
  look_ = look;
  was_playing_ = frame.playing;
  was_activity_ = sample.is_activity;
}

bool CellLayer::draw_as_hexagons(const Camera& camera, bool has_borders) {
  const PixelRect place = camera.pixels_of(viewport_);
  const int side = camera.zoom().pixels;
  if (texels_.empty() || place.width != viewport_.width * side ||
      place.height != viewport_.height * side)
    return false;
  const Topology& topology = camera.topology();
  const bool has_sides = !topology.is_plane() && !topology.is_plain_torus();
  const Colour ground = has_sides     ? look_.theme->off_board
                        : has_borders ? look_.theme->cell_border
                                      : look_.theme->background;
  draw_hexagons(renderer_, hexagons_, camera,
                {texels_, viewport_.width, place, has_borders, ground.pixel()});
  return true;
}

void CellLayer::draw(const Camera& camera, SDL_ScaleMode mode, double opacity) const {
  if (glide_.exists()) return glide_.draw(opacity);
  const PixelRect board = camera.board_pixels();
  const PixelRect place = texture_ ? camera.pixels_of(viewport_) : PixelRect{};
  const bool covers = place.x <= board.x && place.y <= board.y && place.right() >= board.right() &&
                      place.bottom() >= board.bottom();
  if (!covers && opacity >= 1)
    fill_rect(renderer_, {board.x, board.y, board.width, board.height},
              look_.theme->background.pixel());
  if (!texture_) return;
  SDL_SetTextureScaleMode(texture_.get(), mode);
  set_opacity(texture_.get(), opacity);
  // Until a new sample comes, what has rolled off one side of a torus shows on the other.
  const CellSize period =
      !covers && camera.topology().is_plain_torus() ? camera.topology().size : CellSize{};
  const int lap_x = lap_pixels(period.width, camera.zoom(), board.width);
  const int lap_y = lap_pixels(period.height, camera.zoom(), board.height);
  for (int down = -lap_y; down <= lap_y; down += std::max(lap_y, 1)) {
    for (int across = -lap_x; across <= lap_x; across += std::max(lap_x, 1)) {
      copy_texels(renderer_, texture_.get(), viewport_.width, viewport_.height,
                  {place.x + across, place.y + down, place.width, place.height}, board);
    }
  }
}

}  // namespace petri
