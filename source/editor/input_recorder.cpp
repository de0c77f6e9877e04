#include "editor/input_recorder.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "life/pattern_ops.h"

namespace petri {
namespace {

// Gliders in step with each other pass safely with two dead cells between them. This leaves three.
constexpr std::int64_t glider_spacing_cells = 6;
constexpr std::int64_t glider_spacing_pixels = 3;
constexpr std::int64_t longest_hand_move_pixels = 8000;

}  // namespace

Brush brush_for(const ToolSettings& settings, const Camera& camera, std::uint64_t soup_seed) {
  const Topology& topology = camera.topology();
  Brush brush{.size = brush_size_texels(settings, camera.zoom()),
              .shrink = camera.zoom().shrink,
              .grid_origin = topology.origin(),
              .soup_seed = soup_seed,
              .symmetry = settings.symmetry,
              .symmetry_centre = settings.symmetry_centre,
              .grid = settings.grid};
  if (settings.tool == Tool::Eraser) brush.paint = Brush::Paint::Mask;
  if (paints_soup(settings.tool)) brush.paint = Brush::Paint::Soup;
  return brush;
}

int brush_size_texels(const ToolSettings& settings, Zoom zoom) {
  if (!draws(settings.tool)) return 1;
  if (!paints_soup(settings.tool)) return settings.brush_size;
  // The spray is about as wide on the screen at any zoom, until that would be too many cells.
  const int size = std::max(7, 24 / zoom.pixels) + 2 * (settings.brush_size - 1);
  return std::max(zoom.shrink <= 6 ? 5 : 3, size >> std::clamp(zoom.shrink - 2, 0, 4));
}

InputRecorder::InputRecorder(ToolSettings settings, CellPoint start, const Camera& camera,
                             std::uint64_t soup_seed)
    : settings_(std::move(settings)),
      topology_(camera.topology()),
      brush_{.soup_seed = soup_seed},
      start_(start),
      last_(start) {
  drag(start, camera, false);
}

void InputRecorder::drag(CellPoint to, const Camera& camera, bool straight,
                         const CellRect& within) {
  brush_ = brush_for(settings_, camera, brush_.soup_seed);
  if (straight) to = straightened(start_, to, settings_.grid);
  if (straight || is_shape(tool())) {
    edit_ = {};
    gliders_.clear();
    last_ = start_;
  } else if (std::max(std::abs(to.x - last_.x), std::abs(to.y - last_.y)) >> brush_.shrink >=
             longest_hand_move_pixels) {
    last_ = to;  // The camera has jumped.
  }
  if (tool() == Tool::Stamp) {
    edit_ = settings_.stamped_at(to);
  } else if (tool() == Tool::Glider) {
    lay_gliders(to, within);
  } else if (tool() == Tool::Rectangle) {
    add(brush_.outline(start_, to));
  } else if (tool() == Tool::Circle) {
    add(brush_.circle(start_, to));
  } else {
    add(brush_.line(last_, to, is_shape(tool()) ? CellRect::everything() : within));
  }
  moved_ = moved_ || to != start_;
  last_ = to;
}

bool InputRecorder::is_single_click() const {
  return tool() == Tool::Pencil && !moved_ && brush_.size == 1 && brush_.shrink == 0;
}

void InputRecorder::lay_gliders(CellPoint to, const CellRect& within) {
  const Pattern one = glider(settings_.heading);
  Pattern row;
  for (const CellPoint cell : cells_along(last_, to)) {
    if (!within.contains(cell) || !has_room_for_glider(cell)) continue;
    gliders_.push_back(cell);
    row = blended(row, one.translated(cell), Blend::Or);
  }
  add(symmetric(row, settings_.symmetry, settings_.symmetry_centre, settings_.grid));
}

bool InputRecorder::has_room_for_glider(CellPoint cell) const {
  if (gliders_.empty()) return true;
  const bool wraps = topology_.is_plain_torus();
  if (!wraps && !topology_.rect().contains(CellRect{cell.x - 1, cell.y - 1, 3, 3})) return false;
  const auto distance = [&](std::int64_t offset, std::int64_t lap) {
    return wraps ? std::min(floor_mod(offset, lap), floor_mod(-offset, lap)) : std::abs(offset);
  };
  // The newest glider is the likeliest to be in the way.
  return std::ranges::all_of(gliders_.rbegin(), gliders_.rend(), [&](CellPoint other) {
    const std::int64_t apart = std::max(distance(cell.x - other.x, topology_.size.width),
                                        distance(cell.y - other.y, topology_.size.height));
    return apart >= glider_spacing_cells && apart >> brush_.shrink >= glider_spacing_pixels;
  });
}

void InputRecorder::add(const Pattern& cells) {
  Pattern& marks = tool() == Tool::Eraser ? edit_.erased : edit_.added;
  marks = blended(marks, tool() == Tool::Eraser ? cells : settings_.inked(cells), Blend::Or);
}

}  // namespace petri
