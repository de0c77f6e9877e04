#pragma once

#include <array>
#include <cstdint>

#include "engines/byte_grid/byte_rows.h"
#include "engines/tile_map.h"

namespace petri {

// 64x64 cells of the plane in two phases: this generation and the one before, which the next one
// overwrites. Where a tile and all around it are as they were two generations ago, the other phase
// already holds the next generation, so still lifes and period 2 oscillators cost no work.
struct ByteTile {
  static constexpr int side = Block::side;
  static constexpr int area = side * side;
  static constexpr CellRect whole{0, 0, side, side};

  struct Phase {
    std::int32_t population = 0;
    // These are counted from the tile's corner.
    CellRect bounds;
    CellRect changed;  // It holds all that differs from two generations ago.
  };

  ByteRows cells(int phase) { return {&bytes[phase * area], side}; }

  // Returns the change in population.
  std::int64_t blend(int phase, const Block& block, Blend blend);
  // Whether it has been empty for so long that it makes no difference to any tile.
  bool is_idle() const;

  std::array<Phase, 2> phases;
  bool edited = false;
  alignas(max_vector_bytes) std::array<std::uint8_t, 2 * area + max_vector_bytes> bytes;
};

using ByteTileMap = TileMap<ByteTile>;

inline CellPoint byte_tile_corner(const ByteTileMap::Entry& entry) {
  return {entry.index.x * ByteTile::side, entry.index.y * ByteTile::side};
}

inline CellRect byte_tile_bounds(const ByteTileMap::Entry& entry, int phase) {
  return entry.tile.phases[phase].bounds.translated(byte_tile_corner(entry));
}

// The indexes of the tiles that an area overlaps.
inline CellRect byte_tiles_under(const CellRect& area) {
  return CellRect::spanning(
      {area.x >> Block::level, area.y >> Block::level},
      {(area.right() - 1) >> Block::level, (area.bottom() - 1) >> Block::level});
}

}  // namespace petri
