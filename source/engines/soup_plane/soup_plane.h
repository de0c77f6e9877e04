#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engines/soup_plane/soup_kernels.h"
#include "life/pattern.h"

namespace petri {

// The plane for one small soup after another. It does only what a search needs, so it is no Engine.
//
// Cells lie in tiles of 24x24, which go four generations at a time. A tile sleeps while nothing
// within four cells of it differs from four generations ago. So it follows a soup's few restless
// places much more closely than the packed engine, whose squares wake within sixteen.
class SoupPlane {
 public:
  static constexpr int step_generations = SoupTile::halo;

  static bool runs(const Rule& rule) { return ColumnKernel::runs(rule); }
  explicit SoupPlane(const Rule& rule);

  // At generation 0, with only these cells.
  void begin(const Pattern& cells);
  void set(CellPoint cell, std::uint8_t state);
  // A multiple of step_generations.
  void advance(std::int64_t generations);

  std::uint64_t population();
  std::uint8_t state_at(CellPoint cell) const;
  // Calls visit(cell, state) for each that is not 0, in no useful order. `except` is an extent.
  template <typename Visit>
  void for_each_cell(Visit visit, const CellRect& except = {}) const;

  // Both are whole tiles.
  struct Extent {
    CellRect all;
    // All but the strays: thinly filled tiles that are awake, and `gap` or more from the core.
    CellRect core;
  };
  Extent extent(std::int64_t gap);

  // Those that ships have left behind are let go now and then.
  std::size_t tile_count() const { return tiles_.size() - 1; }

 private:
  // The corner of the tile at 0,0. A soup about the origin then starts in the middle of it.
  static constexpr CellPoint origin{-SoupTile::side / 2, -SoupTile::side / 2};

  // Where a cell is kept.
  struct Address {
    explicit Address(CellPoint cell);

    CellPoint place;
    int row;
    int column;  // With the halo.
  };

  static CellRect area_of(CellPoint place) {
    return CellRect{place.x * SoupTile::side, place.y * SoupTile::side, SoupTile::side,
                    SoupTile::side}
        .translated(origin);
  }
  std::uint8_t state_in(std::size_t index, int row, int column) const {
    unsigned bits = 0;
    for (int plane = 0; plane < kernel_.planes(); ++plane)
      bits |= (planes_[plane][index].rows[row] >> column & 1) << plane;
    return (bits & 1) + (bits >> 1);
  }
  // The one that has the tile's index, or else the empty one that would.
  std::size_t slot_of(CellPoint place) const;
  std::uint32_t tile_at(CellPoint place);
  void link(std::uint32_t index);
  void link_all();
  void drop_idle_tiles();
  // Bit n of `sides` stands for around[n].
  void add_missing_around(std::uint32_t index, unsigned sides);
  // Puts the chosen tiles to sleep, and wakes those that they have affected.
  void wake_affected();

  ColumnKernel kernel_;
  std::vector<SoupTile> tiles_;
  std::vector<std::vector<SoupBits>> planes_;  // Each has an entry for each tile.
  // A hash table of the tiles' indexes by place. Its size is a power of two, and most slots are 0.
  std::vector<std::uint32_t> slots_;
  std::size_t tiles_before_dropping_ = 0;
  std::vector<std::uint32_t> chosen_;  // Those that are awake.

  // Kept from step to step for their room.
  std::vector<std::uint32_t> woken_;
  std::vector<std::uint16_t> affected_;
  std::vector<SoupWindow> scratch_;
  std::vector<CellRect> strays_;
};

template <typename Visit>
void SoupPlane::for_each_cell(Visit visit, const CellRect& except) const {
  for (std::size_t index = 1; index < tiles_.size(); ++index) {
    if (tiles_[index].is_counted && tiles_[index].population == 0) continue;
    const CellRect area = area_of(tiles_[index].place);
    if (except.contains(area)) continue;
    for (int row = 0; row < SoupTile::side; ++row) {
      for (std::uint32_t bits = planes_[0][index].rows[row]; bits != 0; bits &= bits - 1) {
        const int column = std::countr_zero(bits);
        visit(area.corner() + CellPoint{column - SoupTile::halo, row},
              state_in(index, row, column));
      }
    }
  }
}

}  // namespace petri
