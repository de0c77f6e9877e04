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

ImageView view_of(const Picture& picture) {
  return {picture.width, picture.height, picture.pixels};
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

void save_png_of(const std::string& path, Engine& engine) {
  const CellRect area = pictured_area(engine.topology(), engine.bounds());
  save_png(path, view_of(picture_of(engine, framing_of(area, 1024, 4096), {})));
}

RunFilm::RunFilm(const std::string& path, const CellRect& area, const BigCount& run_length)
    : stops_(stops(run_length)),
      seconds_per_frame_(stops_.count() <= 20 ? 0.2 : 0.05),
      film_(framing_of(area, 640, max_film_side_px), {}, seconds_per_frame_),
      gif_(path) {}

Observer RunFilm::observer(Engine& engine) {
  return {stops_, [this, &engine] {
            gif_.add_frame(view_of(film_.next_frame(engine)), seconds_per_frame_);
          }};
}

}  // namespace petri
