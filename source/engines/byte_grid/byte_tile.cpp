#include "engines/byte_grid/byte_tile.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace petri {
namespace {

// Copies a tile to `to`, with a border from those around it.
void gather_byte_tile(const ByteTileMap::Entry& entry, int phase, ByteRows to) {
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
    row[-1] = around[west].row(source_y)[side - 1];
    std::memcpy(row, around[west + 1].row(source_y), side);
    row[side] = around[west + 2].row(source_y)[0];
  };
  gather_row(-1, 0, side - 1);
  for (int y = 0; y < side; ++y) gather_row(y, 3, y);
  gather_row(side, 6, 0);
}

}  // namespace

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

void ByteTile::forget_past(int phase) {
  phases[phase].changed = whole;
  edited = true;
}

bool ByteTile::is_idle() const {
  return std::ranges::none_of(
      phases, [](const Phase& at) { return at.population > 0 || !at.changed.empty(); });
}

bool ByteTile::reaches(int phase, CellPoint offset) const {
  const CellRect& bounds = phases[phase].bounds;
  if (bounds.empty()) return false;
  return !grown_by(bounds, 1)
              .intersected(whole.translated({offset.x * side, offset.y * side}))
              .empty();
}

void step_byte_tile(const ByteRule& rule, ByteTileMap::Entry& entry, int phase) {
  ByteTile& tile = entry.tile;
  ByteTile::Phase& next = tile.phases[1 - phase];
  next.changed = std::exchange(tile.edited, false) ? ByteTile::whole : CellRect{};
  const bool awake = std::ranges::any_of(entry.around, [&](const ByteTileMap::Entry* other) {
    return other != nullptr && !other->tile.phases[phase].changed.empty();
  });
  if (!awake) return;

  constexpr int side = ByteTile::side;
  constexpr std::int64_t stride = side + max_vector_bytes;
  alignas(max_vector_bytes) std::array<std::uint8_t, max_vector_bytes + (side + 2) * stride>
      bordered;
  alignas(max_vector_bytes) std::array<std::uint8_t, ByteTile::area> result;
  const ByteRows from{&bordered[max_vector_bytes + stride], stride};
  gather_byte_tile(entry, phase, from);
  next.population = step_byte_rows(rule, from, {result.data(), side}, {side, side});

  const ByteRows to = tile.cells(1 - phase);
  if (std::memcmp(to.origin, result.data(), result.size()) == 0) return;
  std::memcpy(to.origin, result.data(), result.size());
  next.bounds = byte_block_bounds(to, ByteTile::whole);
  next.changed = ByteTile::whole;
}

}  // namespace petri
