#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "editor/camera.h"
#include "render/painter.h"
#include "simulation/frame.h"
#include "ui/board/glide_picture.h"
#include "ui/graphics/argb.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// The cells of one board. They go through a streaming texture with one texel for each visible cell,
// or zoomed out for each pixel, which is painted only when it would change.
class CellLayer {
 public:
  explicit CellLayer(SDL_Renderer* renderer, Painter painter = {})
      : renderer_(renderer), painter_(std::move(painter)), glide_(renderer) {}

  void paint(const Frame& frame, const Camera& camera, const Look& look, double now_seconds);

  // For a camera that shows hexagons. False, with nothing drawn, until it has a frame at that zoom.
  bool draw_as_hexagons(const Camera& camera, bool has_borders);
  // Covers the camera's board_pixels(). The frame may be from before the camera last moved.
  void draw(const Camera& camera, SDL_ScaleMode mode, double opacity = 1) const;
  const Painter& painter() const { return painter_; }
  // Whether painting the same frame later would give another picture.
  bool is_animating() const { return painter_.is_animating(); }

 private:
  void paint_texture(const Frame& frame, const Camera& camera, const Look& look, double now_seconds,
                     bool needs_copy);

  SDL_Renderer* renderer_;
  Painter painter_;
  TextureHandle texture_;
  std::vector<Argb> texels_;  // A copy of the texture, for hexagons or a glide that need one.
  GlidePicture glide_;
  TextureHandle hexagons_;
  // What the texture shows.
  Viewport viewport_;
  std::uint64_t revision_ = 0;
  Look look_;
  bool was_playing_ = false;
  bool was_activity_ = false;
  double speed_ = 0;
};

}  // namespace petri
