#include "engines/byte_grid/byte_tile.h"

#include <algorithm>

namespace petri {

std::int64_t ByteTile::blend(int phase, const Block& block, Blend blend) {
  const std::int64_t change = blend_byte_block(cells(phase), block, blend);
  Phase& now = phases[phase];
  now.population += change;
  now.changed = now.changed.united(now.bounds);
  now.bounds = byte_block_bounds(cells(phase), whole);
  now.changed = now.changed.united(now.bounds);
  edited = true;
  return change;
}

bool ByteTile::is_idle() const {
  return std::ranges::none_of(
      phases, [](const Phase& at) { return at.population > 0 || !at.changed.empty(); });
}

}  // namespace petri
