#include "cli/pictures.h"

#include <algorithm>

namespace petri {
namespace {

constexpr int max_film_side_px = 1024;

// A pixel a cell or more, for as long as the picture stays within `max_side_px`.
Framing framing_of(const CellRect& area, int usual_side_px, int max_side_px) {
  const auto side_px = static_cast<int>(
      std::clamp<std::int64_t>(std::max(area.width, area.height), usual_side_px, max_side_px));
  return {.area = area, .width = side_px, .height = side_px, .max_cell_pixels = 16, .trim = true};
}

}  // namespace

CellRect pictured_area(const Topology& topology, const CellRect& cells) {
  const CellRect board = topology.rect();
  if (topology.is_bounded() && (std::max(board.width, board.height) <= max_film_side_px ||
                                cells.size().area() * 4 >= board.size().area())) {
    return board;
  }
  if (cells.empty()) return CellRect::centred({16, 16}).intersected(board);
  const std::int64_t margin = 2 + std::max(cells.width, cells.height) / 32;
  const CellPoint first{std::max(cells.x - margin, board.x), std::max(cells.y - margin, board.y)};
  const CellPoint last{std::min(cells.right() + margin, board.right()) - 1,
                       std::min(cells.bottom() + margin, board.bottom()) - 1};
  return CellRect::spanning(first, last);
}

void save_png_of(const std::string& path, Engine& engine, const Look& look) {
  const CellRect area = pictured_area(engine.topology(), engine.bounds());
  save_png(path, picture_of(engine, framing_of(area, 1024, 4096), look));
}

Stops film_stops(const BigCount& run_length) {
  return {run_length, 300};
}

std::unique_ptr<Film> film_of_run(const std::string& path, const CellRect& area,
                                  const BigCount& run_length, const Look& look) {
  const double seconds_per_frame = film_stops(run_length).count() <= 20 ? 0.2 : 0.05;
  return std::make_unique<Film>(path, framing_of(area, 640, max_film_side_px), look,
                                seconds_per_frame);
}

}  // namespace petri
