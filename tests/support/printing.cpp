#include "support/printing.h"

#include <ostream>

namespace petri {

std::ostream& operator<<(std::ostream& out, const BigCount& count) {
  return out << count.to_string();
}

std::ostream& operator<<(std::ostream& out, CellPoint cell) {
  return out << cell.x << ',' << cell.y;
}

std::ostream& operator<<(std::ostream& out, const CellRect& rect) {
  return out << rect.width << 'x' << rect.height << " at " << rect.corner();
}

std::ostream& operator<<(std::ostream& out, const Pattern& pattern) {
  const CellRect bounds = pattern.bounds();
  out << pattern.population() << " cells in " << bounds;
  if (bounds.width > 80 || bounds.height > 40) return out;
  for (std::int64_t y = bounds.y; y < bounds.bottom(); ++y) {
    out << '\n';
    for (std::int64_t x = bounds.x; x < bounds.right(); ++x) {
      out << ".#23456789+"[std::min<int>(pattern.state_at({x, y}), 10)];
    }
  }
  return out;
}

std::ostream& operator<<(std::ostream& out, const World& world) {
  return out << full_rule_name(world.rule, world.topology) << " at generation " << world.generation
             << ", " << world.cells;
}

}  // namespace petri
