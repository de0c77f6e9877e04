#include "analysis/shape.h"

#include <algorithm>

#include "life/pattern_builder.h"

namespace petri::analysis {

Cells cells_of(const Pattern& pattern) {
  Cells cells;
  cells.reserve(pattern.population().saturated());
  pattern.for_each_cell([&](CellPoint at, std::uint8_t state) { cells.push_back({at, state}); });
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
  const std::int64_t laps = floor_div(generations, period());
  const Phase& phase = phases[floor_mod(generations, period())];
  return cells_of(phase.shape,
                  corner + phase.corner + CellPoint{laps * displacement.x, laps * displacement.y});
}

}  // namespace petri::analysis
