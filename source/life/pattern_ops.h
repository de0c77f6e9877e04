#pragma once

#include <cstdint>
#include <functional>

#include "life/pattern.h"

namespace petri {

// Each of these costs what the stored tree costs, however many cells it stands for.

Pattern cropped(const Pattern& pattern, const CellRect& keep);
Pattern blended(const Pattern& old_cells, const Pattern& new_cells, Blend blend);
// Gives each cell that is not 0 the state new_state(state).
Pattern with_states(const Pattern& pattern,
                    const std::function<std::uint8_t(std::uint8_t)>& new_state);

// These keep the cell at 0,0 where it is.
Pattern flipped_left_right(const Pattern& pattern);  // x becomes -x
Pattern flipped_top_bottom(const Pattern& pattern);  // y becomes -y
Pattern transposed(const Pattern& pattern);          // x and y swap
inline Pattern turned_clockwise(const Pattern& pattern) {
  return flipped_left_right(transposed(pattern));
}

}  // namespace petri
