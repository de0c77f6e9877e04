#include "engines/soup_plane/soup_plane.h"

#include <bit>
#include <cstring>
#include <utility>

#include "base/cpu.h"
#include "engines/kernels/column_kernel.h"
#include "life/pattern_builder.h"

namespace petri {

bool SoupPlane::runs(const Rule& rule) {
  return is_plain_life_like(rule);
}

std::uint32_t SoupPlane::tile_at(CellPoint place) {
  const auto [entry, is_new] = indexes_.try_emplace(place, tiles_.size());
  const std::uint32_t index = entry->second;
  if (!is_new) return index;
  tiles_.push_back({.place = place});
  for (int side = 0; side < 9; ++side) {
    const auto other = indexes_.find(place + CellPoint{side % 3 - 1, side / 3 - 1});
    if (other == indexes_.end()) continue;
    tiles_[index].around[side] = other->second;
    tiles_[other->second].around[8 - side] = index;
  }
  return index;
}

void SoupPlane::wake_around(std::uint32_t index, unsigned sides) {
  for (; sides != 0; sides &= sides - 1) {
    const int side = std::countr_zero(sides);
    std::uint32_t other = tiles_[index].around[side];
    if (other == 0) other = tile_at(tiles_[index].place + CellPoint{side % 3 - 1, side / 3 - 1});
    if (!std::exchange(tiles_[other].is_awake, true)) awake_.push_back(other);
  }
}

void SoupPlane::begin(const Pattern& cells) {
  tiles_.assign(1, {});
  indexes_.clear();
  awake_.clear();
  // A soup about the origin then starts in the middle of one tile.
  cells.translated({tile_side / 2, tile_side / 2})
      .for_each_cell([this](CellPoint at, std::uint8_t) {
        const std::uint32_t index =
            tile_at({floor_div(at.x, tile_side), floor_div(at.y, tile_side)});
        tiles_[index].rows[floor_mod(at.y, tile_side)] |= 1U << (floor_mod(at.x, tile_side) + halo);
        if (std::exchange(tiles_[index].is_counted, false)) wake_around(index, bit_run(0, 9));
      });
}

void SoupPlane::advance(std::int64_t generations) {
  const LifeLike& rule = *rule_.as<LifeLike>();
  for (; generations > 0 && !awake_.empty(); generations -= halo) {
    std::swap(stepped_, awake_);
    awake_.clear();
    changes_.resize(stepped_.size());
    step_soup_tiles(rule, tiles_, stepped_, changes_, scratch_);
    for (const std::uint32_t index : stepped_)
      tiles_[index].is_awake = tiles_[index].is_counted = false;
    for (std::size_t at = 0; at < stepped_.size(); ++at) wake_around(stepped_[at], changes_[at]);
  }
}

std::uint64_t SoupPlane::population() {
  std::uint64_t total = 0;
  for (Tile& tile : tiles_) {
    if (!std::exchange(tile.is_counted, true))
      tile.population = static_cast<int>(
          count_bits(std::bit_cast<std::array<std::uint64_t, tile_side / 2>>(tile.rows)));
    total += tile.population;
  }
  return total;
}

Pattern SoupPlane::cells() const {
  PatternBuilder builder;
  for (const Tile& tile : tiles_) {
    if (tile.is_counted && tile.population == 0) continue;
    const CellPoint corner{tile.place.x * tile_side - tile_side / 2 - halo,
                           tile.place.y * tile_side - tile_side / 2};
    for (int y = 0; y < tile_side; ++y) {
      for (std::uint32_t bits = tile.rows[y]; bits != 0; bits &= bits - 1)
        builder.set(corner + CellPoint{std::countr_zero(bits), y});
    }
  }
  return builder.build();
}

}  // namespace petri
