#include "ui/board/board_view.h"

#include <algorithm>
#include <utility>

#include "ui/board/texel_copy.h"
#include "ui/graphics/canvas.h"

namespace petri {
namespace {

constexpr int min_bordered_cell_pixels = 6;

SDL_Rect sdl_rect(const PixelRect& rect) {
  return {rect.x, rect.y, rect.width, rect.height};
}

PixelRect grown(const PixelRect& rect, int by) {
  return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

// Has `write` fill the top-left corner of a texture, which grows as it must and never shrinks.
void stream(SDL_Renderer* renderer, TextureHandle& texture, int width, int height,
            const auto& write) {
  int old_width = 0;
  int old_height = 0;
  if (texture) SDL_QueryTexture(texture.get(), nullptr, nullptr, &old_width, &old_height);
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

// How far apart the laps of a torus are, or 0 if the next one is out of sight.
int lap_pixels(std::int64_t period, Zoom zoom, int window_pixels) {
  const std::int64_t texels = ceil_div(period, std::int64_t{1} << zoom.shrink);
  return texels > 2 * window_pixels / zoom.pixels ? 0 : static_cast<int>(texels) * zoom.pixels;
}

}  // namespace

void BoardView::fill(const PixelRect& rect, Argb colour) {
  const SDL_Rect wanted = sdl_rect(rect);
  const SDL_Rect board = sdl_rect(board_pixels_);
  if (SDL_Rect part; SDL_IntersectRect(&wanted, &board, &part) == SDL_TRUE) {
    fill_rect(renderer_, part, colour);
  }
}

void BoardView::outline(const PixelRect& rect, Argb colour, int thickness) {
  const int side_height = rect.height - 2 * thickness;
  fill({rect.x, rect.y, rect.width, thickness}, colour);
  fill({rect.x, rect.bottom() - thickness, rect.width, thickness}, colour);
  fill({rect.x, rect.y + thickness, thickness, side_height}, colour);
  fill({rect.right() - thickness, rect.y + thickness, thickness, side_height}, colour);
}

void BoardView::draw(const Scene& scene) {
  board_pixels_ = scene.camera.board_pixels();
  paint(scene);
  draw_off_board(scene);
  draw_cells(scene);
  for (const PixelRect& rect : scene.overlay.cleared) {
    fill(rect, scene.look.theme->background.pixel());
  }
  for (const OverlayPatch& patch : scene.overlay.patches) draw_patch(patch, scene);
  draw_borders(scene);
  draw_seams(scene);
  draw_marks(scene);
}

void BoardView::paint(const Scene& scene) {
  const Sample& sample = scene.sample;
  const bool running = scene.moment.generations_per_second > 0;
  const bool same = sample.viewport == painted_viewport_ && sample.revision == painted_revision_ &&
                    scene.look == painted_look_ && running == painted_running_;
  if (sample.texels.empty() || (same && !painter_.is_animating())) return;
  stream(renderer_, cells_, sample.viewport.width, sample.viewport.height,
         [&](PixelRows rows) { painter_.paint(sample, scene.look, scene.moment, rows); });
  painted_viewport_ = sample.viewport;
  painted_revision_ = sample.revision;
  painted_look_ = scene.look;
  painted_running_ = running;
}

void BoardView::draw_off_board(const Scene& scene) {
  const PixelRect area = scene.camera.area();
  const PixelRect& board = board_pixels_;
  for (const SDL_Rect& strip :
       {SDL_Rect{area.x, area.y, area.width, board.y - area.y},
        SDL_Rect{area.x, board.bottom(), area.width, area.bottom() - board.bottom()},
        SDL_Rect{area.x, board.y, board.x - area.x, board.height},
        SDL_Rect{board.right(), board.y, area.right() - board.right(), board.height}}) {
    fill_rect(renderer_, strip, scene.look.theme->off_board.pixel());
  }
  // A board that fits the window leaves slivers, which a frame would only draw the eye to.
  const int cell = scene.camera.zoom().pixels;
  if (area.width - board.width < cell && area.height - board.height < cell) return;
  const PixelRect inside = std::exchange(board_pixels_, area);
  outline(grown(inside, 1), scene.look.theme->panel_border.pixel(), 1);
  board_pixels_ = inside;
}

void BoardView::draw_cells(const Scene& scene) {
  const Viewport& viewport = painted_viewport_;
  const PixelRect& board = board_pixels_;
  const PixelRect place = cells_ ? scene.camera.pixels_of(viewport) : PixelRect{};
  const auto copy_at = [&](int across, int down) {
    copy_texels(renderer_, cells_.get(), viewport.width, viewport.height,
                {place.x + across, place.y + down, place.width, place.height}, board);
  };
  if (place.x <= board.x && place.y <= board.y && place.right() >= board.right() &&
      place.bottom() >= board.bottom()) {
    copy_at(0, 0);
    return;
  }
  // Until a new sample comes, what has rolled off one side of a torus shows on the other.
  fill(board, scene.look.theme->background.pixel());
  const Topology& topology = scene.camera.topology();
  const CellSize period = topology.is_plain_torus() ? topology.size : CellSize{};
  const int lap_x = lap_pixels(period.width, scene.camera.zoom(), board.width);
  const int lap_y = lap_pixels(period.height, scene.camera.zoom(), board.height);
  for (int down = -lap_y; down <= lap_y; down += std::max(lap_y, 1)) {
    for (int across = -lap_x; across <= lap_x; across += std::max(lap_x, 1)) copy_at(across, down);
  }
}

void BoardView::draw_borders(const Scene& scene) {
  const int cell = scene.camera.zoom().pixels;
  if (!scene.cell_borders || cell < min_bordered_cell_pixels) return;
  const PixelRect& board = board_pixels_;
  const PixelPoint first = scene.camera.pixel_of(scene.camera.cell_at({board.x, board.y}));
  const int thickness = 1 + cell / 40;
  const Argb colour = scene.look.theme->cell_border.pixel();
  for (int x = first.x + cell; x - thickness < board.right(); x += cell) {
    fill({x - thickness, board.y, thickness, board.height}, colour);
  }
  for (int y = first.y + cell; y - thickness < board.bottom(); y += cell) {
    fill({board.x, y - thickness, board.width, thickness}, colour);
  }
}

void BoardView::draw_seams(const Scene& scene) {
  const Topology& topology = scene.camera.topology();
  if (!topology.is_plain_torus()) return;
  const CellRect seen = scene.camera.visible_cells();
  const CellRect board = topology.rect();
  const PixelPoint seam =
      scene.camera.pixel_of({seen.x + board.width - floor_mod(seen.x - board.x, board.width),
                             seen.y + board.height - floor_mod(seen.y - board.y, board.height)});
  const Argb colour = faded(scene.look.theme->muted_text.pixel(), 0.4F);
  if (seam.x < board_pixels_.right()) {
    fill({seam.x - 1, board_pixels_.y, 1, board_pixels_.height}, colour);
  }
  if (seam.y < board_pixels_.bottom()) {
    fill({board_pixels_.x, seam.y - 1, board_pixels_.width, 1}, colour);
  }
}

void BoardView::draw_patch(const OverlayPatch& patch, const Scene& scene) {
  if (patch.texels.empty()) return;
  const Theme& theme = *scene.look.theme;
  Argb ink = (patch.ink == Ink::Erase ? theme.eraser : theme.overlay).pixel();
  // Single pixels are hard enough to see at full strength.
  if (patch.ink == Ink::Ghost && scene.camera.zoom().pixels > 2) ink = faded(ink, 0.8F);
  stream(renderer_, patch_, patch.width, patch.height, [&](PixelRows rows) {
    for (std::ptrdiff_t y = 0; y < patch.height; ++y) {
      const std::uint8_t* const texels = patch.texels.data() + y * patch.width;
      void* const row = static_cast<char*>(rows.first_row) + y * rows.pitch_bytes;
      std::transform(texels, texels + patch.width, static_cast<Argb*>(row),
                     [=](std::uint8_t texel) { return texel != 0 ? ink : 0; });
    }
  });
  SDL_SetTextureBlendMode(patch_.get(), SDL_BLENDMODE_BLEND);
  copy_texels(renderer_, patch_.get(), patch.width, patch.height, patch.pixels, board_pixels_);
}

void BoardView::draw_marks(const Scene& scene) {
  const Theme& theme = *scene.look.theme;
  const Overlay& overlay = scene.overlay;
  const int line = scene.line_pixels;
  for (const PixelRect& axis : overlay.symmetry_axes) {
    fill(axis, faded(theme.selection.pixel(), 0.6F));
  }
  for (const PixelRect& rect : overlay.selection) {
    fill(rect, faded(theme.selection.pixel(), 0.12F));
    outline(rect, theme.selection.pixel(), line);
  }
  for (const PixelRect& rect : overlay.stamp) {
    // The dark edge keeps it in sight on a bright soup.
    outline(grown(rect, 2 * line), faded(theme.background.pixel(), 0.8F), line);
    outline(grown(rect, line), theme.overlay.pixel(), line);
  }
  for (const PixelRect& rect : overlay.pointer) {
    outline(grown(rect, line), faded(theme.text.pixel(), 0.8F), line);
  }
  for (const PixelRect& rect : overlay.cursor) {
    outline(grown(rect, 3 * line), theme.background.pixel(), line);
    outline(grown(rect, 2 * line), theme.overlay.pixel(), 2 * line);
  }
}

}  // namespace petri
