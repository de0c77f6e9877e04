#include "simulation/analysis/shape.h"

#include <algorithm>

namespace petri::analysis {
namespace {

std::uint8_t next_state(std::uint8_t state, bool alive_next, int states) {
  if (state <= 1 && alive_next) return 1;
  return state == 0 || state + 1 == states ? 0 : state + 1;
}

// The cells of the next generation, from the shape's corner.
Cells next_cells(const Shape& shape, const Transitions& step, int states) {
  // Three rows of live cells, by column, ready to enter a 3x3 square from the right.
  std::vector<std::uint16_t> columns(shape.width + 2);
  Cells next;
  for (int y = -1; y <= shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const bool alive_below = y + 1 < shape.height && shape.state(x, y + 1) == 1;
      columns[x] = columns[x] >> 3 | (alive_below ? 256 : 0);
    }
    unsigned square = 0;
    for (int x = -1; x <= shape.width; ++x) {
      square = (square >> 1 & 0b011'011'011) | columns[x + 1];
      if (square == 0 && states == 2) continue;
      const bool inside = x >= 0 && x < shape.width && y >= 0 && y < shape.height;
      const std::uint8_t state =
          next_state(inside ? shape.state(x, y) : 0, step.alive_next[square], states);
      if (state != 0) next.push_back({{x, y}, state});
    }
  }
  return next;
}

}  // namespace

Cells cells_of(const Pattern& pattern) {
  Cells cells;
  cells.reserve(pattern.population().saturated());
  pattern.for_each_cell([&](CellPoint at, std::uint8_t state) { cells.push_back({at, state}); });
  return cells;
}

CellRect bounds_of(const Cells& cells) {
  CellRect bounds;
  for (const LiveCell& cell : cells) bounds = bounds.united(CellRect::at(cell.at, {1, 1}));
  return bounds;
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
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      if (shape.state(x, y) != 0) cells.push_back({corner + CellPoint{x, y}, shape.state(x, y)});
    }
  }
  return cells;
}

Shape least_orientation(const Shape& shape) {
  Shape least = shape;
  Cells cells = cells_of(shape);
  // Two mirrors at 45 degrees, taken in turn, give all eight.
  for (int turn = 1; turn < 8; ++turn) {
    for (auto& [at, state] : cells)
      at = turn % 2 == 0 ? CellPoint{at.y, at.x} : CellPoint{-at.x, at.y};
    least = std::min(least, shape_of(cells));
  }
  return least;
}

Cells Cycle::cells_at(std::int64_t generations, CellPoint corner) const {
  const std::int64_t laps = floor_div(generations, period());
  const Phase& phase = phases[floor_mod(generations, period())];
  return cells_of(phase.shape,
                  corner + phase.corner + CellPoint{laps * displacement.x, laps * displacement.y});
}

std::int64_t max_period_of(const Shape& shape) {
  constexpr std::int64_t max_cell_updates = 1 << 18;
  return std::clamp<std::int64_t>(max_cell_updates / std::ssize(shape.states), 4, 64);
}

std::optional<Cycle> find_cycle(const Shape& shape, const Rule& rule, bool from_odd_generation) {
  constexpr int max_spread = 16;
  Cycle cycle{.phases = {{shape, {}}}};
  for (bool odd = from_odd_generation; cycle.period() <= max_period_of(shape); odd = !odd) {
    const Cells next = next_cells(cycle.phases.back().shape, rule.transitions(odd), rule.states());
    const CellRect bounds = bounds_of(next);
    if (bounds.empty() || bounds.width > shape.width + max_spread ||
        bounds.height > shape.height + max_spread) {
      break;
    }
    cycle.displacement = cycle.phases.back().corner + bounds.corner();
    Shape next_shape = shape_of(next);
    if (next_shape == shape && (!rule.alternates() || odd != from_odd_generation)) return cycle;
    // Most shapes soon become another that has period 1 or 2.
    if (cycle.period() > 2 && next_shape == cycle.phases[cycle.period() - 2].shape) break;
    cycle.phases.push_back({std::move(next_shape), cycle.displacement});
  }
  return std::nullopt;
}

}  // namespace petri::analysis
