#include "analysis/shape.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "life/pattern_builder.h"

namespace petri::analysis {
namespace {

// Cuts a ring at its widest gap, so that cells which lie across the seam come together.
void unroll(Cells& cells, std::int64_t CellPoint::*axis, std::int64_t ring) {
  std::ranges::sort(cells, {}, [=](const LiveCell& cell) { return cell.at.*axis; });
  std::size_t first = 0;
  std::int64_t widest = cells.front().at.*axis + ring - cells.back().at.*axis;
  for (std::size_t at = 1; at < cells.size(); ++at) {
    const std::int64_t gap = cells[at].at.*axis - cells[at - 1].at.*axis;
    if (gap > widest) std::tie(first, widest) = std::pair(at, gap);
  }
  for (std::size_t at = 0; at < first; ++at) cells[at].at.*axis += ring;
}

}  // namespace

Cells cells_of(const Pattern& pattern) {
  Cells cells;
  cells.reserve(pattern.population().saturated());
  pattern.for_each_cell([&](CellPoint at, std::uint8_t state) { cells.push_back({at, state}); });
  return cells;
}

Cells unrolled_cells(const World& world) {
  Cells cells = cells_of(world.cells);
  if (world.topology.is_plain_torus()) {
    unroll(cells, &CellPoint::x, world.topology.size.width);
    unroll(cells, &CellPoint::y, world.topology.size.height);
  }
  return cells;
}

CellRect bounds_of(const Cells& cells) {
  if (cells.empty()) return {};
  CellPoint least = cells.front().at;
  CellPoint most = least;
  for (const LiveCell& cell : cells) {
    least = {std::min(least.x, cell.at.x), std::min(least.y, cell.at.y)};
    most = {std::max(most.x, cell.at.x), std::max(most.y, cell.at.y)};
  }
  return CellRect::spanning(least, most);
}

Shape shape_of(const Cells& cells) {
  const CellRect bounds = bounds_of(cells);
  Shape shape{static_cast<int>(bounds.width), static_cast<int>(bounds.height),
              std::string(bounds.width * bounds.height, 0)};
  for (const auto& [at, state] : cells) {
    shape.states[(at.y - bounds.y) * bounds.width + at.x - bounds.x] = static_cast<char>(state);
  }
  return shape;
}

Cells cells_of(const Shape& shape, CellPoint corner) {
  Cells cells;
  cells.reserve(shape.population());
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      if (shape.state(x, y) != 0) cells.push_back({corner + CellPoint{x, y}, shape.state(x, y)});
    }
  }
  return cells;
}

Pattern pattern_of(const Cells& cells) {
  PatternBuilder builder;
  for (const auto& [at, state] : cells) builder.set(at, state);
  return builder.build();
}

Cells Cycle::cells_at(std::int64_t generations, CellPoint corner) const {
  return cells_of(phases[floor_mod(generations, period())].shape,
                  PlacedObject{this, corner}.bounds_at(generations).corner());
}

CellRect PlacedObject::bounds_at(std::int64_t generations) const {
  const std::int64_t laps = floor_div(generations, cycle->period());
  const auto& [shape, offset] = cycle->phases[floor_mod(generations, cycle->period())];
  const CellPoint moved{laps * cycle->displacement.x, laps * cycle->displacement.y};
  return CellRect::at(corner + offset + moved, {shape.width, shape.height});
}

Cells PlacedObject::cells_within(const CellRect& area, std::int64_t generations) const {
  const Shape& shape = cycle->phases[floor_mod(generations, cycle->period())].shape;
  const CellRect bounds = bounds_at(generations);
  const CellRect part = bounds.intersected(area);
  Cells cells;
  for (std::int64_t y = part.y; y < part.bottom(); ++y) {
    for (std::int64_t x = part.x; x < part.right(); ++x) {
      const std::uint8_t state =
          shape.state(static_cast<int>(x - bounds.x), static_cast<int>(y - bounds.y));
      if (state != 0) cells.push_back({{x, y}, state});
    }
  }
  return cells;
}

Cells cells_of(const std::vector<PlacedObject>& objects, std::int64_t generations) {
  Cells all;
  for (const auto& [cycle, corner] : objects) {
    const Cells cells = cycle->cells_at(generations, corner);
    all.insert(all.end(), cells.begin(), cells.end());
  }
  return all;
}

}  // namespace petri::analysis
