#include "life/differences.h"

#include <algorithm>

#include "life/pattern_ops.h"

namespace petri {

// Blend::Xor knows only whether a cell is there, so states are compared a bit at a time.
Pattern differences(const Pattern& one, const Pattern& other) {
  const int max_state = std::max(one.max_state(), other.max_state());
  if (max_state <= 1) return blended(one, other, Blend::Xor);
  Pattern all;
  for (int bit = 0; max_state >> bit != 0; ++bit) {
    const auto plane = [bit](const Pattern& cells) {
      return with_states(cells,
                         [bit](std::uint8_t state) -> std::uint8_t { return state >> bit & 1; });
    };
    all = blended(all, blended(plane(one), plane(other), Blend::Xor), Blend::Or);
  }
  return all;
}

}  // namespace petri
