#pragma once

#include <cstdint>
#include <functional>

#include "life/pattern.h"

namespace petri {

// Each of these costs what the stored tree costs, however many cells it stands for.

Pattern cropped(const Pattern& pattern, const CellRect& keep);
Pattern blended(const Pattern& old_cells, const Pattern& new_cells, Blend blend,
                const Checkpoint& checkpoint = {});
// Gives each cell that is not 0 the state new_state(state).
Pattern with_states(const Pattern& pattern,
                    const std::function<std::uint8_t(std::uint8_t)>& new_state);

// Any turn or flip: these steps, in this order. The cell at 0,0 stays where it is.
struct Orientation {
  bool swaps_x_and_y = false;
  bool negates_x = false;
  bool negates_y = false;
};
Pattern reoriented(const Pattern& pattern, Orientation orientation,
                   const Checkpoint& checkpoint = {});

inline Pattern flipped_left_right(const Pattern& pattern) {
  return reoriented(pattern, {.negates_x = true});
}
inline Pattern flipped_top_bottom(const Pattern& pattern) {
  return reoriented(pattern, {.negates_y = true});
}
inline Pattern transposed(const Pattern& pattern) {
  return reoriented(pattern, {.swaps_x_and_y = true});
}
inline Pattern turned_clockwise(const Pattern& pattern) {
  return reoriented(pattern, {.swaps_x_and_y = true, .negates_x = true});
}

}  // namespace petri
