#include "ui/board/hexagons.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "ui/board/cell_edges.h"
#include "ui/board/texel_copy.h"

namespace petri {
namespace {

// For each line of a hexagon, from `tip` lines above its square, how far in from the square's sides
// it starts. These agree with Camera::cell_at.
std::vector<int> hexagon_insets(int side, int tip, double gap) {
  std::vector<int> insets;
  for (int line = -tip; line < side + tip; ++line) {
    const double down = std::abs(line + 0.5 - side / 2.0);
    insets.push_back(static_cast<int>(std::lround(std::max(0.0, 1.5 * (down + gap) - side / 2.0))));
  }
  return insets;
}

}  // namespace

void draw_hexagons(SDL_Renderer* renderer, TextureHandle& texture, const Camera& camera,
                   const HexagonPicture& picture) {
  const int side = camera.zoom().pixels;
  const int tip = side / 6 + 1;
  const int gap = picture.has_gaps ? border_pixels(side) : 0;
  const std::vector<int> insets = hexagon_insets(side, tip, 0.6 * gap);
  const PixelRect& place = picture.place;
  const PixelRect board = camera.board_pixels();
  const int top = picture.ground ? board.y : std::max(board.y, place.y - tip);
  const int bottom =
      picture.ground ? board.bottom() : std::min(board.bottom(), place.bottom() + tip);
  const int left =
      picture.ground ? board.x : std::max(board.x, place.x + camera.slant_at(place.bottom()));
  const int right = picture.ground
                        ? board.right()
                        : std::min(board.right(), place.right() + camera.slant_at(place.y));
  if (top >= bottom || left >= right) return;

  const auto draw_line = [&](Argb* line, int row, int y) {
    const int row_top = place.y + row * side;
    if (row < 0 || row_top >= place.bottom() || y < row_top - tip || y >= row_top + side + tip)
      return;
    const int inset = insets[y - row_top + tip];
    int x = place.x + camera.slant_at(row_top + side / 2);
    for (const Argb colour :
         picture.texels.subspan(std::size_t{1} * row * picture.width, picture.width)) {
      const int from = std::max(x + inset, left);
      x += side;
      const int to = std::min(x - inset - gap, right);
      if (colour != 0 && from < to) std::fill(line + (from - left), line + (to - left), colour);
    }
  };
  stream_texels(renderer, texture, right - left, bottom - top, [&](PixelRows rows) {
    for (int y = top; y < bottom; ++y) {
      auto* const line = reinterpret_cast<Argb*>(static_cast<char*>(rows.first_row) +
                                                 (y - top) * rows.pitch_bytes);
      std::fill_n(line, right - left, picture.ground.value_or(0));
      const auto upper = static_cast<int>(floor_div(y - place.y - side / 2, side));
      draw_line(line, upper, y);
      draw_line(line, upper + 1, y);
    }
  });
  SDL_SetTextureBlendMode(texture.get(), picture.ground ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
  copy_texels(renderer, texture.get(), right - left, bottom - top,
              {left, top, right - left, bottom - top}, board);
}

}  // namespace petri
