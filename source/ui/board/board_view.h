#pragma once

#include "editor/overlay.h"
#include "render/painter.h"
#include "ui/graphics/argb.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// Draws the board and what lies on it. The cells go through a streaming texture with one texel for
// each visible cell, or zoomed out for each pixel, which is painted only when it would change.
class BoardView {
 public:
  explicit BoardView(SDL_Renderer* renderer) : renderer_(renderer) {}

  struct Scene {
    const Sample& sample;
    const Camera& camera;
    const Overlay& overlay;
    Look look;
    Moment moment;
    bool cell_borders = true;
    int line_pixels = 1;  // The thickness of outlines.
  };

  // Covers all of the camera's area. The sample may be from before the camera last moved.
  void draw(const Scene& scene);
  // Whether drawing the same scene later would give another picture.
  bool is_animating() const { return painter_.is_animating(); }

 private:
  void paint(const Scene& scene);
  void draw_cells(const Scene& scene);
  void draw_off_board(const Scene& scene);
  void draw_borders(const Scene& scene);
  void draw_seams(const Scene& scene);
  void draw_patch(const OverlayPatch& patch, const Scene& scene);
  void draw_marks(const Scene& scene);
  // Both are cut to the board.
  void fill(const PixelRect& rect, Argb colour);
  void outline(const PixelRect& rect, Argb colour, int thickness);

  SDL_Renderer* renderer_;
  Painter painter_;
  TextureHandle cells_;
  TextureHandle patch_;
  PixelRect board_pixels_;

  // What `cells_` shows.
  Viewport painted_viewport_;
  std::uint64_t painted_revision_ = 0;
  Look painted_look_;
  bool painted_running_ = false;
};

}  // namespace petri
