#include "life/engine.h"

#include "life/rules/marked_rule.h"
#include "life/tiling.h"

namespace petri {

BigCount Engine::counted_population() {
  if (!rule().has_marks()) return stats().population;
  if (const std::optional<BigCount> known = odd_population()) return *known;
  BigCount population;
  for (const CellRect& part : parts()) population += counted_cells(copy(part), rule()).population();
  return population;
}

CellRect Engine::counted_bounds() {
  if (!rule().has_marks()) return bounds();
  CellRect found;
  for (const CellRect& part : parts())
    found = found.united(counted_cells(copy(part), rule()).bounds());
  return found.empty() ? CellRect{} : found;
}

void Engine::toggle(const Tiling& tiling, const Checkpoint& checkpoint) {
  const CellRect board = CellRect::at({}, topology().size);
  for (std::int64_t y = 0; y < board.height; y += part_side) {
    for (std::int64_t x = 0; x < board.width; x += part_side) {
      checkpoint.throw_if_stopped(static_cast<double>(y) / static_cast<double>(board.height));
      const CellRect part = board.intersected({x, y, part_side, part_side});
      paste(tiling.pattern(part).translated(topology().origin()), Blend::Xor);
    }
  }
}

}  // namespace petri
