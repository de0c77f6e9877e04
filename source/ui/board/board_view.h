#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "editor/overlay.h"
#include "game/modes/fading_board.h"
#include "render/painter.h"
#include "ui/board/cell_layer.h"
#include "ui/board/glow.h"
#include "ui/board/round_cells.h"
#include "ui/graphics/argb.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

// Draws the board and what lies on it.
class BoardView {
 public:
  // The first board that it draws goes on from what the painter has seen.
  explicit BoardView(SDL_Renderer* renderer, Painter painter = {})
      : renderer_(renderer),
        cells_(renderer, std::move(painter)),
        round_cells_(renderer),
        glow_(renderer) {}

  struct Scene {
    std::uint64_t board_id = 0;
    const Frame& frame;
    const Camera& camera;
    const Overlay& overlay;
    Look look;
    const FadingBoard* fading = nullptr;
    double now_seconds = 0;
    bool cell_borders = true;
    bool heavy_grid = false;
    bool glows = true;
    bool shows_seams = true;
    int line_pixels = 1;  // The thickness of outlines.
    // Whether nobody waits for the picture, as in a film that is made with no window.
    bool has_time_to_spare = false;
    // If set, it is called once all is drawn but the marks of the pointer and the selection.
    std::function<void()> before_marks;
  };

  // Covers all of the camera's area.
  void draw(const Scene& scene);
  const Painter& painter() const { return cells_.painter(); }
  // Whether drawing the same scene later would give another picture.
  bool is_animating() const { return cells_.is_animating(); }

 private:
  void paint(const Scene& scene);
  void draw_cells(const Scene& scene, SDL_ScaleMode mode) const;
  void draw_glow(const Scene& scene);
  void draw_cursor(const PixelRect& cell, const Scene& scene);
  void draw_off_board(const Scene& scene);
  void draw_borders(const Scene& scene);
  void draw_heavy_lines(const Scene& scene);
  void draw_seams(const Scene& scene);
  void draw_patch(const OverlayPatch& patch, const Scene& scene);
  void draw_marks(const Scene& scene);
  // Both are cut to the board, and lean with `slanted_by_`.
  void fill(const PixelRect& rect, Argb colour);
  void outline(const PixelRect& rect, Argb colour, int thickness);

  SDL_Renderer* renderer_;
  std::optional<std::uint64_t> board_id_;  // Whose ages and trails `cells_` has.
  CellLayer cells_;
  std::optional<CellLayer> fading_cells_;
  RoundCells round_cells_;
  Glow glow_;
  TextureHandle patch_;
  PixelRect board_pixels_;
  const Camera* slanted_by_ = nullptr;  // While what lies along hexagons is being drawn.
};

}  // namespace petri
