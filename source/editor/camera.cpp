#include "editor/camera.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "life/edit.h"

namespace petri {
namespace {

constexpr std::array zoom_steps_px{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};
constexpr int far_pixel = 1 << 29;

template <typename Wide>
Wide wide_floor_div(Wide value, Wide divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

template <typename Wide>
std::int64_t nearest_in_range(Wide cell) {
  return static_cast<std::int64_t>(std::clamp<Wide>(cell, -max_coordinate, max_coordinate));
}

}  // namespace

double Zoom::cell_pixels() const {
  return std::ldexp(static_cast<double>(parts()) / parts_of_pixel, -shrink);
}

Zoom Zoom::nearest(double cell_pixels) {
  cell_pixels = std::clamp<double>(cell_pixels, std::ldexp(1, -Viewport::max_shrink), max_pixels);
  if (cell_pixels >= least_whole_pixels) return {static_cast<int>(std::lround(cell_pixels))};
  const int halvings = std::max(0, -std::ilogb(cell_pixels));
  const auto width_parts = static_cast<int>(std::ldexp(cell_pixels, halvings) * parts_of_pixel);
  return {width_parts / parts_of_pixel, halvings, width_parts % parts_of_pixel};
}

Zoom Zoom::closer() const {
  if (shrink > 0) return {1, shrink - 1};
  return {*std::ranges::upper_bound(zoom_steps_px, std::min(pixels, max_pixels - 1)), 0};
}

Zoom Zoom::further() const {
  if (fraction > 0 && pixels == 1) return {1, shrink};
  if (fraction > 0) return Zoom{pixels + 1}.further();
  if (pixels == 1) return {1, std::min(shrink + 1, Viewport::max_shrink)};
  return {*(std::ranges::lower_bound(zoom_steps_px, pixels) - 1), 0};
}

std::string Zoom::label() const {
  const double width = static_cast<double>(parts()) / parts_of_pixel;
  if (fraction > 0 && shrink == 0) return fmt::format("{:.1f} px", width);
  if (fraction > 0 && shrink <= 12)
    return fmt::format("1:{:.{}f}", (1 << shrink) / width, shrink <= 3 ? 1 : 0);
  if (shrink == 0) return fmt::format("{} px", pixels);
  return shrink <= 12 ? fmt::format("1:{}", 1 << shrink) : fmt::format("1:2^{}", shrink);
}

Camera::Wide Camera::Axis::texels() const {
  return ((cells - 1) >> zoom.shrink) + 1;
}

Camera::Wide Camera::Axis::pixels_in(Wide count) const {
  return wide_floor_div<Wide>(count * zoom.parts(), Zoom::parts_of_pixel);
}

Camera::Wide Camera::Axis::texels_over(std::int64_t first, std::int64_t count) const {
  return texel_of(first + count - 1) - texel_of(first) + 1;
}

bool Camera::Axis::shows_all() const {
  return wraps ? pixels_in(texels()) <= pixels
               : pixel_of(0) >= first_pixel && pixel_of(texels()) <= first_pixel + pixels;
}

Camera::Wide Camera::Axis::texel_of(Wide cell) const {
  const Wide laps = wraps ? wide_floor_div(cell - first_cell, cells) : 0;
  return laps * texels() + ((cell - first_cell - laps * cells) >> zoom.shrink);
}

Camera::Wide Camera::Axis::cell_of(Wide texel) const {
  const Wide laps = wraps ? wide_floor_div(texel, texels()) : 0;
  return first_cell + laps * cells + ((texel - laps * texels()) << zoom.shrink);
}

Camera::Wide Camera::Axis::texel_at(int pixel) const {
  return texel_of(anchor_cell) +
         floor_div((std::int64_t{pixel} - anchor_pixel + 1) * Zoom::parts_of_pixel - 1,
                   zoom.parts());
}

int Camera::Axis::pixel_of(Wide texel) const {
  const Wide pixel = anchor_pixel + pixels_in(texel - texel_of(anchor_cell));
  return static_cast<int>(std::clamp<Wide>(pixel, -far_pixel, far_pixel));
}

std::int64_t Camera::Axis::cell_at(int pixel) const {
  return nearest_in_range(cell_of(texel_at(pixel)));
}

std::pair<int, int> Camera::Axis::board_pixels(int margin) const {
  if (wraps) {
    const int length = static_cast<int>(std::min<Wide>(pixels, pixels_in(texels())));
    return {first_pixel + pixels / 2 - length / 2 - margin, length + 2 * margin};
  }
  const int from = std::max(first_pixel - margin, pixel_of(0));
  return {from, std::min(first_pixel + pixels + margin, pixel_of(texels())) - from};
}

std::pair<Camera::Wide, int> Camera::Axis::shown_texels(int margin) const {
  const auto [from, length] = board_pixels(margin);
  return {texel_at(from), static_cast<int>(texel_at(from + length - 1) - texel_at(from) + 1)};
}

std::pair<std::int64_t, std::int64_t> Camera::Axis::shown_cells(int margin) const {
  const auto [first, count] = shown_texels(margin);
  const Wide end = cell_of(first + count);
  const std::int64_t from = nearest_in_range(cell_of(first));
  return {from, nearest_in_range((wraps ? end : std::min(end, first_cell + cells)) - 1) - from + 1};
}

std::pair<int, int> Camera::Axis::pixels_of(std::int64_t corner, int count, int shrink) const {
  Axis taken = *this;
  taken.zoom = {1, shrink};
  Wide end = taken.cell_of(taken.texel_of(corner) + count);
  Wide start = corner;
  if (wraps) {  // Use the lap that is nearest to the middle of the window.
    const Wide away = cell_at(first_pixel + pixels / 2) - (start + end) / 2;
    const Wide shift = wide_floor_div(away + cells / 2, cells) * cells;
    start += shift;
    end += shift;
  }
  const int from = pixel_of(texel_of(start));
  return {from, pixel_of(texel_of(end - 1) + 1) - from};
}

BoardSpot::Along Camera::Axis::spot_at(int pixel) const {
  const double cells_away = (pixel + 0.5 - anchor_pixel) / zoom.cell_pixels();
  const double whole = std::floor(cells_away);
  return {nearest_in_range(cell_of(texel_of(anchor_cell)) + static_cast<Wide>(whole)),
          cells_away - whole};
}

// Staying with the old anchor where it will do is what lets a zoom out and back in end on the very
// cell that it started from.
void Camera::Axis::anchor_at(int pixel) {
  const Wide texel = texel_at(pixel);
  if (texel == texel_of(anchor_cell)) return;
  const std::int64_t cell = nearest_in_range((cell_of(texel) + cell_of(texel + 1)) >> 1);
  anchor_pixel = pixel_of(texel_of(cell));
  anchor_cell = cell;
}

// To the nearest, so that no cell is cut in two.
void Camera::Axis::roll_by_whole_texels(int more_parts) {
  const int from = board_pixels().first;
  const std::int64_t parts = std::int64_t{anchor_pixel - from} * Zoom::parts_of_pixel + more_parts;
  const std::int64_t steps = floor_div(parts + zoom.parts() / 2, zoom.parts());
  unrolled_parts = static_cast<int>(parts - steps * zoom.parts());
  if (zoom.fraction == 0) {
    anchor_pixel = from + static_cast<int>(steps * zoom.pixels);
    return;
  }
  anchor_cell = nearest_in_range(cell_of(texel_of(anchor_cell) - steps));
  anchor_pixel = from;
}

void Camera::Axis::keep_board_in_view(int more_parts) {
  const int middle = first_pixel + pixels / 2;
  unrolled_parts = 0;
  if (wraps && shows_all()) roll_by_whole_texels(more_parts);
  if (anchor_pixel < first_pixel - zoom.pixels || anchor_pixel > first_pixel + pixels) {
    anchor_at(middle);
  }
  if (wraps) return;
  const Wide texel = texel_at(middle);
  if (texel >= 0 && texel < texels()) return;
  anchor_cell = nearest_in_range(texel < 0 ? first_cell : first_cell + cells - 1);
  anchor_pixel = middle - zoom.pixels / 2;
}

void Camera::Axis::place(BoardSpot::Along spot, int pixel, Zoom to) {
  zoom = to;
  anchor_cell = spot.cell;
  const double cells_in_texel =
      static_cast<double>(spot.cell - cell_of(texel_of(spot.cell))) + spot.share_into_cell;
  anchor_pixel = static_cast<int>(std::lround(pixel + 0.5 - cells_in_texel * zoom.cell_pixels()));
  keep_board_in_view();
}

void Camera::Axis::set_zoom(Zoom to, int fixed) {
  anchor_at(fixed);
  const std::int64_t into_texel = std::clamp(fixed - anchor_pixel, 0, zoom.pixels - 1);
  anchor_pixel = fixed - static_cast<int>((2 * into_texel + 1) * to.pixels / (2 * zoom.pixels));
  zoom = to;
  keep_board_in_view();
}

void Camera::Axis::centre_on(std::int64_t first, std::int64_t count) {
  const Wide span = pixels_in(texels_over(first, count));
  // Fractions of pixels are rounded from the anchor, so an area that just fits starts there.
  anchor_cell = zoom.fraction > 0 && span <= pixels ? first : first + count / 2;
  const Wide before = pixels_in(texel_of(anchor_cell) - texel_of(first));
  anchor_pixel = first_pixel + pixels / 2 + static_cast<int>(before - span / 2);
  keep_board_in_view();
}

void Camera::Axis::reveal(std::int64_t cell) {
  if (wraps && shows_all()) return;
  const int pixel = pixel_of(texel_of(cell));
  const int inside = std::max(first_pixel, std::min(pixel, first_pixel + pixels - zoom.pixels));
  if (pixel == inside) return;
  anchor_cell = cell;
  anchor_pixel = inside;
  keep_board_in_view();
}

Camera::Camera(PixelRect area, const Topology& topology, Zoom zoom) : zoom_(zoom) {
  x_.zoom = y_.zoom = zoom;
  set_area(area);
  set_topology(topology);
  centre_on_area(topology.is_bounded() ? topology.rect() : CellRect{0, 0, 1, 1});
}

PixelRect Camera::area() const {
  return {x_.first_pixel, y_.first_pixel, x_.pixels, y_.pixels};
}

int Camera::slant_at(int pixel_y) const {
  return shows_hexagons() ? static_cast<int>(floor_div(area().centre().y - pixel_y, 2)) : 0;
}

PixelPoint Camera::margins() const {
  return shows_hexagons() ? PixelPoint{y_.pixels / 4 + zoom_.pixels, zoom_.pixels} : PixelPoint{};
}

CellPoint Camera::cell_at(PixelPoint pixel) const {
  const int side = zoom_.pixels;
  const auto in_row_at = [&](int pixel_y) -> CellPoint {
    return {x_.cell_at(pixel.x - slant_at(y_.pixel_of(y_.texel_at(pixel_y)) + side / 2)),
            y_.cell_at(pixel_y)};
  };
  if (!shows_hexagons()) return {x_.cell_at(pixel.x), y_.cell_at(pixel.y)};

  // The points of hexagons reach into the next rows. Those are further apart than true ones.
  const auto remoteness = [&](CellPoint cell) {
    const PixelPoint corner = pixel_of(cell);
    const double across = pixel.x + 0.5 - corner.x - side / 2.0;
    const double down = pixel.y + 0.5 - corner.y - side / 2.0;
    return across * across + 0.75 * down * down;
  };
  const CellPoint upper = in_row_at(pixel.y - side / 2);
  const CellPoint lower = in_row_at(pixel.y + side / 2);
  return remoteness(lower) < remoteness(upper) ? lower : upper;
}

PixelPoint Camera::pixel_of(CellPoint cell) const {
  const int y = y_.pixel_of(y_.texel_of(cell.y));
  return {x_.pixel_of(x_.texel_of(cell.x)) + slant_at(y + zoom_.pixels / 2), y};
}

Viewport Camera::viewport() const {
  if (glide_ && x_.wraps)
    return {topology_.rect().corner(), static_cast<int>(x_.cells), static_cast<int>(y_.cells)};
  // A frame is taken before the camera glides on.
  const PixelPoint margin =
      glide_ ? PixelPoint{x_.pixels / 16 + zoom_.pixels, y_.pixels / 16 + zoom_.pixels} : margins();
  const auto [column, width] = x_.shown_texels(margin.x);
  const auto [row, height] = y_.shown_texels(margin.y);
  const CellPoint corner{static_cast<std::int64_t>(x_.cell_of(column)),
                         static_cast<std::int64_t>(y_.cell_of(row))};
  return {topology_.fold(corner).value_or(corner), width, height, zoom_.shrink};
}

CellRect Camera::visible_cells() const {
  const auto [x, width] = x_.shown_cells(margins().x);
  const auto [y, height] = y_.shown_cells(margins().y);
  return {x, y, width, height};
}

PixelRect Camera::board_pixels() const {
  const auto [x, width] =
      shows_hexagons() && !x_.wraps ? std::pair(x_.first_pixel, x_.pixels) : x_.board_pixels();
  const auto [y, height] = y_.board_pixels();
  return {x, y, width, height};
}

bool Camera::shows_whole_board() const {
  return x_.shows_all() && y_.shows_all();
}

bool Camera::takes_in_whole_board() const {
  return shows_whole_board() || (glide_ && x_.wraps);
}

PixelRect Camera::pixels_of(const Viewport& viewport) const {
  const auto [x, width] = x_.pixels_of(viewport.corner.x, viewport.width, viewport.shrink);
  const auto [y, height] = y_.pixels_of(viewport.corner.y, viewport.height, viewport.shrink);
  return {x, y, width, height};
}

std::vector<ScreenPiece> Camera::pieces_of(const CellRect& cells) const {
  std::vector<ScreenPiece> pieces;
  for (const BoardPiece& shown : pieces_on_board(visible_cells(), topology_)) {
    for (const BoardPiece& part : pieces_on_board(cells, topology_)) {
      const CellPoint offset = part.offset - shown.offset;
      const CellRect seen = part.area.translated(offset).intersected(shown.area);
      if (seen.empty()) continue;
      const Wide column = x_.texel_of(seen.x);
      const Wide row = y_.texel_of(seen.y);
      const auto width = static_cast<int>(x_.texel_of(seen.right() - 1) - column + 1);
      const auto height = static_cast<int>(y_.texel_of(seen.bottom() - 1) - row + 1);
      const CellPoint corner{static_cast<std::int64_t>(x_.cell_of(column)),
                             static_cast<std::int64_t>(y_.cell_of(row))};
      pieces.push_back({{corner - offset, width, height, zoom_.shrink},
                        {x_.pixel_of(column), y_.pixel_of(row),
                         x_.pixel_of(column + width) - x_.pixel_of(column),
                         y_.pixel_of(row + height) - y_.pixel_of(row)}});
    }
  }
  return pieces;
}

void Camera::set_area(PixelRect area) {
  const auto set = [](Axis& axis, int first, int length) {
    length = std::max(length, 1);
    axis.anchor_pixel += first + length / 2 - (axis.first_pixel + axis.pixels / 2);
    axis.first_pixel = first;
    axis.pixels = length;
    axis.keep_board_in_view();
  };
  set(x_, area.x, area.width);
  set(y_, area.y, area.height);
}

void Camera::set_topology(const Topology& topology) {
  glide_.reset();
  const CellPoint anchor{x_.anchor_cell, y_.anchor_cell};
  const CellPoint folded = topology_.fold(anchor).value_or(anchor);
  topology_ = topology;
  const auto set = [&](Axis& axis, std::int64_t first, std::int64_t length, std::int64_t cell) {
    // The plane starts one cell early, which puts a texel's corner at 0 at every zoom.
    const bool is_endless = length == CellRect::everything().width;
    axis.first_cell = is_endless ? first - 1 : first;
    axis.cells = is_endless ? Wide{length} + 1 : Wide{length};
    axis.wraps = topology.is_plain_torus();
    axis.anchor_cell = axis.wraps ? first + floor_mod(cell - first, length) : cell;
    axis.keep_board_in_view();
  };
  const CellRect board = topology.rect();
  set(x_, board.x, board.width, folded.x);
  set(y_, board.y, board.height, folded.y);
}

void Camera::pan(PixelPoint by) {
  glide_.reset();
  const int y = y_.anchor_pixel + y_.unrolled_parts / Zoom::parts_of_pixel;
  by = {std::clamp(by.x, -far_pixel, far_pixel), std::clamp(by.y, -far_pixel, far_pixel)};
  x_.anchor_pixel += by.x + slant_at(y) - slant_at(y + by.y);
  y_.anchor_pixel += by.y;
  x_.keep_board_in_view(x_.unrolled_parts);
  y_.keep_board_in_view(y_.unrolled_parts);
}

BoardSpot Camera::spot_at(PixelPoint pixel) const {
  return {x_.spot_at(pixel.x - slant_at(pixel.y)), y_.spot_at(pixel.y)};
}

void Camera::place(const BoardSpot& spot, PixelPoint pixel, Zoom zoom) {
  glide_.reset();
  zoom_ = zoom;
  x_.place(spot.x, pixel.x - slant_at(pixel.y), zoom);
  y_.place(spot.y, pixel.y, zoom);
}

void Camera::set_zoom(Zoom zoom, PixelPoint fixed) {
  glide_.reset();
  const PixelRect shown = board_pixels();
  fixed.y = std::clamp(fixed.y, shown.y, shown.bottom() - 1);
  const int slant = slant_at(fixed.y);
  x_.set_zoom(zoom, std::clamp(fixed.x, shown.x, shown.right() - 1) - slant);
  y_.set_zoom(zoom, fixed.y);
  zoom_ = zoom;
  if (slant != slant_at(fixed.y)) pan({slant - slant_at(fixed.y), 0});
}

void Camera::zoom_by(int steps, PixelPoint fixed) {
  for (; steps > 0; --steps) set_zoom(zoom_.closer(), fixed);
  const auto fits = [&] {
    return x_.pixels_in(x_.texels()) <= x_.pixels && y_.pixels_in(y_.texels()) <= y_.pixels;
  };
  for (; steps < 0; ++steps) {
    if (fits()) return centre_on_area(topology_.rect());
    const int max_pixels = zoom_.pixels + 1;
    set_zoom(zoom_.further(), fixed);
    if (fits()) fit(topology_.rect(), max_pixels);
  }
}

void Camera::centre_on(CellPoint cell) {
  centre_on_area(CellRect::at(cell, {1, 1}));
}

void Camera::centre_on_area(const CellRect& cells) {
  glide_.reset();
  x_.centre_on(cells.x, cells.width);
  y_.centre_on(cells.y, cells.height);
}

void Camera::fit(const CellRect& cells, int max_pixels) {
  fit_in_steps(cells, max_pixels);
  const auto most_parts = [](const Axis& axis, std::int64_t first, std::int64_t count) {
    return (Wide{axis.pixels + 1} * Zoom::parts_of_pixel - 1) / axis.texels_over(first, count);
  };
  const auto parts = static_cast<int>(std::min(
      {most_parts(x_, cells.x, cells.width), most_parts(y_, cells.y, cells.height),
       Wide{zoom_.shrink > 0 ? 2 * Zoom::parts_of_pixel - 1 : max_pixels * Zoom::parts_of_pixel}}));
  if (parts < Zoom::parts_of_pixel || !topology_.rect().contains(cells)) return;
  zoom_.pixels = parts / Zoom::parts_of_pixel;
  while (shows_hexagons() && !x_.wraps &&
         zoom_.pixels * (cells.width + cells.height / 2) > x_.pixels)
    --zoom_.pixels;
  // A fraction that gains only a pixel in all would just make one texel uneven.
  const Wide texels =
      std::max(x_.texels_over(cells.x, cells.width), y_.texels_over(cells.y, cells.height));
  const int fraction = parts % Zoom::parts_of_pixel;
  zoom_.fraction =
      zoom_.pixels < Zoom::least_whole_pixels && texels * fraction >= 2 * Zoom::parts_of_pixel
          ? fraction
          : 0;
  x_.zoom = y_.zoom = zoom_;
  centre_on_area(cells);
}

void Camera::fit_in_steps(const CellRect& cells, int max_pixels) {
  const auto fits = [](const Axis& axis, std::int64_t first, std::int64_t count) {
    return axis.pixels_in(axis.texels_over(first, count)) <= axis.pixels;
  };
  for (zoom_ = {max_pixels, 0};; zoom_ = zoom_.further()) {
    x_.zoom = y_.zoom = zoom_;
    if (fits(x_, cells.x, cells.width) && fits(y_, cells.y, cells.height)) break;
    if (zoom_ == zoom_.further()) break;
  }
  centre_on_area(cells);
}

void Camera::glide_to(Glide glide) {
  glide.cell_pixels = std::clamp<double>(glide.cell_pixels, 1, Zoom::max_pixels);
  const auto parts = static_cast<int>(std::ceil(glide.cell_pixels * Zoom::parts_of_pixel));
  zoom_ = {parts / Zoom::parts_of_pixel, 0, parts % Zoom::parts_of_pixel};
  const auto aim = [&](Axis& axis, double& middle) {
    if (axis.wraps) middle = std::remainder(middle, static_cast<double>(axis.cells));
    const double cell = std::floor(middle);
    axis.zoom = zoom_;
    axis.unrolled_parts = 0;
    axis.anchor_cell = static_cast<std::int64_t>(cell);
    axis.anchor_pixel =
        axis.first_pixel +
        static_cast<int>(std::lround(axis.pixels / 2.0 - (middle - cell) * glide.cell_pixels));
  };
  aim(x_, glide.x);
  aim(y_, glide.y);
  glide_ = glide;
}

void Camera::reveal(CellPoint cell) {
  glide_.reset();
  y_.reveal(cell.y);
  if (!shows_hexagons()) return x_.reveal(cell.x);
  const int x = pixel_of(cell).x;
  const int inside = std::max(area().x, std::min(x, area().right() - zoom_.pixels));
  if (!x_.wraps || !x_.shows_all()) pan({inside - x, 0});
}

}  // namespace petri
