#include "analysis/shape.h"

#include <algorithm>

#include "engines/catalogue.h"
#include "life/pattern_builder.h"

namespace petri::analysis {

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

std::int64_t max_period_of(const Shape& shape) {
  constexpr std::int64_t max_cell_updates = 1 << 20;
  return std::clamp<std::int64_t>(max_cell_updates / std::ssize(shape.states), 4, 320);
}

std::optional<Cycle> find_cycle(const Shape& shape, const Rule& rule, bool from_odd_generation) {
  const int max_spread = 16 * rule.reach();
  // An engine works least on cells that are clear of the edges of its tiles.
  constexpr CellPoint start{24, 24};
  const std::unique_ptr<Engine> engine = make_engine({.rule = rule,
                                                      .generation = from_odd_generation ? 1U : 0U,
                                                      .cells = pattern_of(cells_of(shape, start))},
                                                     {engine_for_trials()});
  Cycle cycle{.phases = {{shape, {}}}};
  for (bool odd = from_odd_generation; cycle.period() <= max_period_of(shape); odd = !odd) {
    engine->advance(1, {});
    const Cells next = cells_of(engine->copy(CellRect::everything()));
    const CellRect bounds = bounds_of(next);
    if (bounds.empty() || bounds.width > shape.width + max_spread ||
        bounds.height > shape.height + max_spread) {
      break;
    }
    cycle.displacement = bounds.corner() - start;
    Shape next_shape = shape_of(next);
    if (next_shape == shape && (!rule.alternates() || odd != from_odd_generation)) return cycle;
    // Most shapes soon become another that has period 1 or 2.
    if (cycle.period() > 2 && next_shape == cycle.phases[cycle.period() - 2].shape) break;
    cycle.phases.push_back({std::move(next_shape), cycle.displacement});
  }
  return std::nullopt;
}

}  // namespace petri::analysis
