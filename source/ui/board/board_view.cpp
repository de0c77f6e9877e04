#include "ui/board/board_view.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "ui/board/cell_edges.h"
#include "ui/board/hexagons.h"
#include "ui/board/texel_copy.h"
#include "ui/graphics/canvas.h"

namespace petri {
namespace {

SDL_Rect sdl_rect(const PixelRect& rect) {
  return {rect.x, rect.y, rect.width, rect.height};
}

PixelRect grown(const PixelRect& rect, int by) {
  return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

}  // namespace

void BoardView::fill(const PixelRect& rect, Argb colour) {
  const SDL_Rect board = sdl_rect(board_pixels_);
  const auto fill_within = [&](const SDL_Rect& wanted) {
    if (SDL_Rect part; SDL_IntersectRect(&wanted, &board, &part) == SDL_TRUE)
      fill_rect(renderer_, part, colour);
  };
  if (slanted_by_ == nullptr) return fill_within(sdl_rect(rect));
  for (int y = std::max(rect.y, board.y); y < std::min(rect.bottom(), board_pixels_.bottom());
       ++y) {
    fill_within({rect.x + slanted_by_->slant_at(y), y, rect.width, 1});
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
  const bool shows_hexagons = scene.camera.shows_hexagons();
  if (!shows_hexagons || !cells_.draw_as_hexagons(scene.camera, scene.cell_borders))
    draw_cells(scene, SDL_ScaleModeNearest);
  slanted_by_ = shows_hexagons ? &scene.camera : nullptr;
  for (const PixelRect& rect : scene.overlay.cleared) {
    fill(rect, scene.look.theme->background.pixel());
  }
  for (const OverlayPatch& patch : scene.overlay.patches) draw_patch(patch, scene);
  if (!shows_hexagons) {
    if (scene.look.round_cells && shows_cell_edges(scene.camera))
      round_cells_.draw(scene.camera, scene.look.theme->background);
    draw_borders(scene);
    draw_glow(scene);
    draw_heavy_lines(scene);
    if (scene.shows_seams) draw_seams(scene);
  }
  if (scene.before_marks) scene.before_marks();
  draw_marks(scene);
  slanted_by_ = nullptr;
  for (PixelRect cell : scene.overlay.cursor) {
    cell.x += scene.camera.slant_at(cell.centre().y);
    draw_cursor(cell, scene);
  }
}

// A board that begins to fade takes its layer along, and with it its ages and trails.
void BoardView::paint(const Scene& scene) {
  if (scene.fading == nullptr) fading_cells_.reset();
  if (std::exchange(board_id_, scene.board_id).value_or(scene.board_id) != scene.board_id) {
    CellLayer left = std::exchange(cells_, CellLayer(renderer_));
    if (scene.fading != nullptr && !fading_cells_) fading_cells_ = std::move(left);
  }
  if (scene.fading != nullptr && fading_cells_)
    fading_cells_->paint(*scene.fading->frame, scene.fading->camera, scene.fading->look,
                         scene.now_seconds);
  cells_.paint(scene.frame, scene.camera, scene.look, scene.now_seconds);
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

void BoardView::draw_cells(const Scene& scene, SDL_ScaleMode mode) const {
  cells_.draw(scene.camera, mode);
  if (fading_cells_) fading_cells_->draw(scene.fading->camera, mode, scene.fading->opacity);
}

// Light cannot be added to a light background.
void BoardView::draw_glow(const Scene& scene) {
  const auto is_light = [](const Look& look) { return look.theme->is_light; };
  if (!scene.glows || scene.look.plain || !(glow_.is_quick() || scene.has_time_to_spare)) return;
  const double fading = scene.fading != nullptr ? scene.fading->opacity : 0;
  const double strength = (is_light(scene.look) ? 0 : 1 - fading) +
                          (fading == 0 || is_light(scene.fading->look) ? 0 : fading);
  if (strength > 0)
    glow_.add(scene.camera.area(), strength, [&] { draw_cells(scene, SDL_ScaleModeLinear); });
}

void BoardView::draw_borders(const Scene& scene) {
  const int cell = scene.camera.zoom().pixels;
  if (!scene.cell_borders || !shows_cell_edges(scene.camera)) return;
  const PixelRect& board = board_pixels_;
  const PixelPoint first = scene.camera.pixel_of(scene.camera.cell_at({board.x, board.y}));
  const int thickness = border_pixels(cell);
  const Argb colour = scene.look.theme->cell_border.pixel();
  for (int x = first.x + cell; x - thickness < board.right(); x += cell) {
    fill({x - thickness, board.y, thickness, board.height}, colour);
  }
  for (int y = first.y + cell; y - thickness < board.bottom(); y += cell) {
    fill({board.x, y - thickness, board.width, thickness}, colour);
  }
}

// Before the cells whose coordinates are multiples of ten, wherever on a torus those are shown.
void BoardView::draw_heavy_lines(const Scene& scene) {
  constexpr int spacing = 10;
  const Camera& camera = scene.camera;
  if (!scene.heavy_grid || camera.zoom().pixels < 3) return;
  const CellRect seen = camera.visible_cells();
  const PixelRect& board = board_pixels_;
  const int thickness = 1 + camera.zoom().pixels / 16;
  const Argb colour = faded(scene.look.theme->muted_text.pixel(), 0.4F);
  const auto on_board = [&](CellPoint cell) { return camera.topology().fold(cell).value_or(cell); };
  for (CellPoint cell = seen.corner(); cell.x < seen.right(); ++cell.x) {
    if (on_board(cell).x % spacing == 0)
      fill({camera.pixel_of(cell).x - thickness, board.y, thickness, board.height}, colour);
  }
  for (CellPoint cell = seen.corner(); cell.y < seen.bottom(); ++cell.y) {
    if (on_board(cell).y % spacing == 0)
      fill({board.x, camera.pixel_of(cell).y - thickness, board.width, thickness}, colour);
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
  Argb ink =
      (patch.ink == Ink::Erase || patch.ink == Ink::Doomed ? theme.eraser : theme.overlay).pixel();
  // Single pixels are hard enough to see at full strength.
  if (patch.ink == Ink::Ghost && scene.camera.zoom().pixels > 2) ink = faded(ink, 0.8F);
  if (patch.ink == Ink::Path) ink = faded(ink, scene.camera.zoom().pixels > 2 ? 0.2F : 0.35F);
  if (patch.ink == Ink::Outcome || patch.ink == Ink::Doomed) ink = faded(ink, 0.6F);
  std::array<Argb, 256> inks{};
  std::fill(inks.begin() + 1, inks.end(), ink);
  // A ghost shows its states, if the rule has colours for them.
  const Rule& rule = scene.frame.rule;
  const bool shows_states = patch.ink == Ink::Ghost && scene.camera.zoom().shrink == 0;
  for (int state = 1; shows_states && rule.colour_of(1) && state < rule.states(); ++state) {
    const Colour own = Colour::hex(rule.colour_of(static_cast<std::uint8_t>(state)).value_or(0));
    inks[state] = faded(mixed(own, theme.overlay, 0.3).pixel(), 0.8F);
  }
  const auto inked = [&](std::uint8_t texel) { return inks[texel]; };
  if (scene.camera.shows_hexagons()) {
    std::vector<Argb> texels(patch.texels.size());
    std::ranges::transform(patch.texels, texels.begin(), inked);
    return draw_hexagons(renderer_, patch_, scene.camera,
                         {texels, patch.width, patch.pixels, scene.cell_borders});
  }
  stream_texels(renderer_, patch_, patch.width, patch.height, [&](PixelRows rows) {
    for (std::ptrdiff_t y = 0; y < patch.height; ++y) {
      const std::uint8_t* const texels = patch.texels.data() + y * patch.width;
      void* const row = static_cast<char*>(rows.first_row) + y * rows.pitch_bytes;
      std::transform(texels, texels + patch.width, static_cast<Argb*>(row), inked);
    }
  });
  SDL_SetTextureBlendMode(patch_.get(), SDL_BLENDMODE_BLEND);
  copy_texels(renderer_, patch_.get(), patch.width, patch.height, patch.pixels, board_pixels_);
}

void BoardView::draw_marks(const Scene& scene) {
  const Theme& theme = *scene.look.theme;
  const Overlay& overlay = scene.overlay;
  const int line = scene.line_pixels;
  // A mirror stands upright among hexagons too.
  const Camera* const slanted_by = std::exchange(slanted_by_, nullptr);
  for (const PixelRect& axis : overlay.symmetry_axes) {
    fill(axis, faded(theme.selection.pixel(), 0.6F));
  }
  slanted_by_ = slanted_by;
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
}

// Lines from the board's edges lead the eye to it, even in a fresh soup.
void BoardView::draw_cursor(const PixelRect& cell, const Scene& scene) {
  const Theme& theme = *scene.look.theme;
  const int line = scene.line_pixels;
  const PixelRect& board = board_pixels_;
  const PixelRect clear = grown(cell, 12 * line);
  const PixelPoint middle = cell.centre();
  for (const PixelRect& arm :
       {PixelRect{board.x, middle.y, clear.x - board.x, line},
        PixelRect{clear.right(), middle.y, board.right() - clear.right(), line},
        PixelRect{middle.x, board.y, line, clear.y - board.y},
        PixelRect{middle.x, clear.bottom(), line, board.bottom() - clear.bottom()}}) {
    fill(grown(arm, 3 * line), faded(theme.background.pixel(), 0.75F));
    fill(arm, theme.overlay.pixel());
  }
  outline(grown(cell, 4 * line), theme.background.pixel(), 2 * line);
  outline(grown(cell, 2 * line), theme.overlay.pixel(), 2 * line);
}

}  // namespace petri
