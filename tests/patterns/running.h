#pragma once

#include "engines/catalogue.h"
#include "life/pattern_ops.h"

namespace petri {

inline Pattern cells_after(const Pattern& cells, int generations) {
  return advanced({.cells = cells}, generations).cells;
}

inline Pattern only_in_first(const Pattern& first, const Pattern& second) {
  return blended(first, second, Blend::Erase);
}

// Whether the cells are only the ash that they will leave, and gliders that never meet it.
inline bool is_settled(const Pattern& cells) {
  const Pattern later = cells_after(cells, 600);
  const Pattern gliders_later = only_in_first(later, cells_after(later, 60));
  const Pattern rest = blended(cells, only_in_first(later, gliders_later), Blend::Xor);
  return rest.population() == gliders_later.population() && cells_after(rest, 600) == gliders_later;
}

}  // namespace petri
