#include "engines/byte_grid/byte_tile.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace petri {
namespace {

// Copies a tile to `to`, with a border from those around it. Inlined, a reach of 1 costs no call.
[[gnu::always_inline]] inline void gather_byte_tile(const ByteTileMap::Entry& entry, int phase,
                                                    int reach, ByteRows to) {
  constexpr int side = ByteTile::side;
  static std::array<std::uint8_t, side> empty_row{};
  std::array<ByteRows, 9> around;
  for (int direction = 0; direction < 9; ++direction) {
    ByteTileMap::Entry* const other = entry.around[direction];
    const bool occupied = other != nullptr && other->tile.phases[phase].population > 0;
    around[direction] = occupied ? other->tile.cells(phase) : ByteRows{empty_row.data(), 0};
  }
  const auto gather_row = [&](int y, int west, int source_y) __attribute__((always_inline)) {
    std::uint8_t* const row = to.row(y);
    std::memcpy(row - reach, around[west].row(source_y) + side - reach, reach);
    std::memcpy(row, around[west + 1].row(source_y), side);
    std::memcpy(row + side, around[west + 2].row(source_y), reach);
  };
  for (int y = -reach; y < 0; ++y) gather_row(y, 0, y + side);
  for (int y = 0; y < side; ++y) gather_row(y, 3, y);
  for (int y = 0; y < reach; ++y) gather_row(side + y, 6, y);
}

}  // namespace

std::int64_t ByteTile::blend(int phase, const Block& block, Blend blend) {
  const std::int64_t change = blend_byte_block(cells(phase), block, blend);
  phases[phase].population += change;
  phases[phase].bounds = byte_block_bounds(cells(phase), whole);
  forget_past(phase);
  return change;
}

void ByteTile::forget_past(int phase) {
  phases[phase].changed = true;
  edited = true;
}

bool ByteTile::is_idle() const {
  return std::ranges::none_of(phases,
                              [](const Phase& at) { return at.population > 0 || at.changed; });
}

bool ByteTile::reaches(int phase, CellPoint offset, int reach) const {
  const CellRect& bounds = phases[phase].bounds;
  if (bounds.empty()) return false;
  const CellRect grown{bounds.x - reach, bounds.y - reach, bounds.width + 2 * reach,
                       bounds.height + 2 * reach};
  return !grown.intersected(whole.translated({offset.x * side, offset.y * side})).empty();
}

void step_byte_tile(const ByteRule& rule, ByteTileMap::Entry& entry, int phase) {
  ByteTile& tile = entry.tile;
  ByteTile::Phase& next = tile.phases[1 - phase];
  next.changed = std::exchange(tile.edited, false);
  const bool awake = std::ranges::any_of(entry.around, [&](const ByteTileMap::Entry* other) {
    return other != nullptr && other->tile.phases[phase].changed;
  });
  if (!awake) return;

  constexpr int side = ByteTile::side;
  const int reach = rule.source.reach();
  const std::int64_t stride = side + in_whole_vectors(2 * reach);
  alignas(max_vector_bytes) std::array<std::uint8_t, max_vector_bytes + 9 * ByteTile::area>
      bordered;
  alignas(max_vector_bytes) std::array<std::uint8_t, ByteTile::area> result;
  const ByteRows from{&bordered[max_vector_bytes + reach * stride], stride};
  if (reach == 1) {
    gather_byte_tile(entry, phase, 1, from);
  } else {
    gather_byte_tile(entry, phase, reach, from);
  }
  next.population = step_byte_rows(rule, from, {result.data(), side}, {side, side});

  const ByteRows to = tile.cells(1 - phase);
  if (std::memcmp(to.origin, result.data(), result.size()) == 0) return;
  std::memcpy(to.origin, result.data(), result.size());
  next.bounds = byte_block_bounds(to, ByteTile::whole);
  next.changed = true;
}

}  // namespace petri
