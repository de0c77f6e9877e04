#include "life/engine.h"

#include "life/rules/marked_rule.h"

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

}  // namespace petri
