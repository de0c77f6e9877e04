#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "ui/graphics/canvas.h"

namespace petri {
namespace {

// Where a level line enters and leaves a convex polygon. The first is the greater if it misses.
std::pair<float, float> crossing_at(std::span<const Spot> corners, float y) {
  float left = std::numeric_limits<float>::max();
  float right = std::numeric_limits<float>::lowest();
  Spot from = corners.back();
  for (const Spot to : corners) {
    if ((from.y <= y) != (to.y <= y)) {
      const float x = std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
      left = std::min(left, x);
      right = std::max(right, x);
    }
    from = to;
  }
  return {left, right};
}

constexpr int polygon_samples = 4;  // Level lines through each row of pixels.
constexpr int polygon_shades = 8;

// Runs of pixels, by how many shades of them are covered.
using ShadedRuns = std::array<std::vector<SDL_Rect>, polygon_shades + 1>;

// The corners are in pixels.
void add_polygon_row(std::span<const Spot> corners, int row, int width, ShadedRuns& runs) {
  // Columns at which the cover changes, and by how much.
  std::array<std::pair<int, float>, 4 * polygon_samples> changes{};
  auto end = changes.begin();
  for (int sample = 0; sample < polygon_samples; ++sample) {
    const auto [left, right] = crossing_at(
        corners, static_cast<float>(row) + (static_cast<float>(sample) + 0.5F) / polygon_samples);
    if (left >= right) continue;
    for (const auto& [edge, sign] : {std::pair(left, 1.0F), std::pair(right, -1.0F)}) {
      const float x = std::clamp(edge, 0.0F, static_cast<float>(width));
      const float past = x - std::floor(x);
      *end++ = {static_cast<int>(x), sign * (1 - past) / polygon_samples};
      *end++ = {static_cast<int>(x) + 1, sign * past / polygon_samples};
    }
  }
  std::sort(changes.begin(), end);
  float cover = 0;
  int start = 0;
  for (const auto& [column, change] : std::span(changes.begin(), end)) {
    const auto shade = static_cast<std::size_t>(std::lround(std::abs(cover) * polygon_shades));
    if (shade > 0 && column > start)
      runs.at(std::min(shade, runs.size() - 1)).push_back({start, row, column - start, 1});
    cover += change;
    start = column;
  }
}

}  // namespace

void Canvas::polygon(std::span<const Spot> corners, Argb colour) {
  if (!visible_ || corners.empty()) return;
  SDL_Rect window{};
  SDL_RenderGetViewport(renderer_, &window);
  std::vector<Spot> in_pixels(corners.size());
  std::ranges::transform(corners, in_pixels.begin(), [&](Spot spot) {
    return Spot{spot.x * pixels_per_point_, spot.y * pixels_per_point_};
  });
  const auto [top, bottom] = std::ranges::minmax(in_pixels, {}, &Spot::y);
  const auto row_of = [&](float y) {
    return static_cast<int>(std::clamp(y, 0.0F, static_cast<float>(window.h)));
  };
  ShadedRuns runs;
  for (int row = row_of(top.y); row < row_of(bottom.y + 1); ++row)
    add_polygon_row(in_pixels, row, window.w, runs);
  for (int shade = 1; shade <= polygon_shades; ++shade) {
    fill_rects(renderer_, runs.at(shade),
               faded(colour, opacity_ * static_cast<float>(shade) / polygon_shades));
  }
}

}  // namespace petri
