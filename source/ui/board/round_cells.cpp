#include "ui/board/round_cells.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "ui/board/cell_edges.h"
#include "ui/board/texel_copy.h"
#include "ui/graphics/argb.h"

namespace petri {
namespace {

// The disc keeps clear of the cell's border, which is at its right and bottom.
void fill_stencil(PixelRows rows, int side, int cell, Colour background) {
  const int border = border_pixels(cell);
  const double middle = (cell - border) / 2.0;
  for (int y = 0; y < side; ++y) {
    auto* const row =
        reinterpret_cast<Argb*>(static_cast<char*>(rows.first_row) + y * rows.pitch_bytes);
    for (int x = 0; x < side; ++x) {
      const double outside = std::hypot(x % cell + 0.5 - middle, y % cell + 0.5 - middle) - middle;
      row[x] = faded(background.pixel(), static_cast<float>(std::clamp(outside + 0.5, 0.0, 1.0)));
    }
  }
}

}  // namespace

void RoundCells::draw(const Camera& camera, Colour background) {
  constexpr int most_stencil_pixels = 256;
  const int cell = camera.zoom().pixels;
  const int side = most_stencil_pixels / cell * cell;
  if (cell != cell_pixels_ || background != background_) {
    stream_texels(renderer_, stencil_, side, side,
                  [&](PixelRows rows) { fill_stencil(rows, side, cell, background); });
    SDL_SetTextureBlendMode(stencil_.get(), SDL_BLENDMODE_BLEND);
    cell_pixels_ = cell;
    background_ = background;
  }
  const PixelRect board = camera.board_pixels();
  const PixelPoint first = camera.pixel_of(camera.cell_at({board.x, board.y}));
  for (int y = first.y; y < board.bottom(); y += side) {
    for (int x = first.x; x < board.right(); x += side)
      copy_texels(renderer_, stencil_.get(), side, side, {x, y, side, side}, board);
  }
}

}  // namespace petri
