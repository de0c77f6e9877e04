#include "engines/soup_plane/soup_plane.h"

#include <algorithm>
#include <utility>

#include "base/cpu.h"

namespace petri {
namespace {

// Most soups never need more.
constexpr std::size_t few_soup_tiles = 128;
constexpr std::size_t slots_per_soup_tile = 4;

constexpr CellPoint way_to_side(int side) {
  return {side % 3 - 1, side / 3 - 1};
}

}  // namespace

SoupPlane::Address::Address(CellPoint cell)
    : place{floor_div(cell.x - origin.x, SoupTile::side),
            floor_div(cell.y - origin.y, SoupTile::side)},
      row(static_cast<int>(cell.y - origin.y - place.y * SoupTile::side)),
      column(static_cast<int>(cell.x - origin.x - place.x * SoupTile::side) + SoupTile::halo) {}

SoupPlane::SoupPlane(const Rule& rule)
    : kernel_(rule), planes_(kernel_.planes(), std::vector<SoupBits>(1)) {
  begin({});
}

inline std::size_t SoupPlane::slot_of(CellPoint place) const {
  const std::size_t mask = slots_.size() - 1;
  // These multipliers spread any patch or diagonal of tiles evenly, so that hardly two collide.
  const std::uint64_t hash = static_cast<std::uint32_t>(place.x) * 0xC13F'A9A9U +
                             static_cast<std::uint32_t>(place.y) * 0x91E1'0DA5U;
  auto slot = static_cast<std::size_t>(hash * slots_.size() >> 32);
  for (;; slot = (slot + 1) & mask) {
    // Whether the tile is there is a toss-up, so one branch serves for both answers.
    const CellPoint way = tiles_[slots_[slot]].place - place;
    if (std::min<std::uint64_t>(slots_[slot], way.x | way.y) == 0) return slot;
  }
}

void SoupPlane::link(std::uint32_t index) {
  SoupTile& tile = tiles_[index];
  slots_[slot_of(tile.place)] = index;
  unsigned missing = 0;
#pragma GCC unroll 9
  for (int side = 0; side < 9; ++side) {
    const std::uint32_t other = slots_[slot_of(tile.place + way_to_side(side))];
    tile.around[side] = other;
    missing |= static_cast<unsigned>(other == 0) << side;
    tiles_[other].around[8 - side] = index;
    tiles_[other].missing &= ~(1U << (8 - side));
  }
  tile.missing = missing;
}

void SoupPlane::link_all() {
  slots_.assign(std::bit_ceil(std::max(tiles_.size() + 1, few_soup_tiles) * slots_per_soup_tile),
                0);
  for (std::uint32_t index = 1; index < tiles_.size(); ++index) link(index);
}

std::uint32_t SoupPlane::tile_at(CellPoint place) {
  if (const std::uint32_t found = slots_[slot_of(place)]) return found;
  if (tiles_.size() * slots_per_soup_tile > slots_.size()) link_all();
  const auto index = static_cast<std::uint32_t>(tiles_.size());
  tiles_.emplace_back().place = place;
  for (std::vector<SoupBits>& plane : planes_) plane.emplace_back();
  link(index);
  return index;
}

void SoupPlane::drop_idle_tiles() {
  population();
  chosen_.clear();
  std::uint32_t kept = 1;
  for (std::size_t index = 1; index < tiles_.size(); ++index) {
    if (!tiles_[index].is_awake && tiles_[index].population == 0) continue;
    if (tiles_[index].is_awake) chosen_.push_back(kept);
    for (std::vector<SoupBits>& plane : planes_) plane[kept] = plane[index];
    tiles_[kept++] = tiles_[index];
  }
  tiles_.resize(kept);
  for (std::vector<SoupBits>& plane : planes_) plane.resize(kept);
  link_all();
  tiles_before_dropping_ = 2 * (tiles_.size() + few_soup_tiles);
}

void SoupPlane::add_missing_around(std::uint32_t index, unsigned sides) {
  for (sides &= tiles_[index].missing; sides != 0; sides &= sides - 1)
    tile_at(tiles_[index].place + way_to_side(std::countr_zero(sides)));
}

// The CPU cannot foresee which tiles are affected, or which are awake already. So each is written
// to the end of the list, which grows past it only if it belongs there.
void SoupPlane::wake_affected() {
  woken_.resize(std::max(woken_.size(), 9 * chosen_.size()));
  std::uint32_t* const first = woken_.data();
  std::uint32_t* end = first;
  const std::uint16_t* affected = affected_.data();
  for (const std::uint32_t index : chosen_) {
    const std::size_t sides = *affected++;
    if ((sides & tiles_[index].missing) != 0) add_missing_around(index, sides);
    SoupTile& tile = tiles_[index];
    tile.is_awake = tile.is_counted = false;
#pragma GCC unroll 9
    for (int side = 0; side < 9; ++side) {
      *end = tile.around[side];
      end += sides >> side & 1;
    }
  }
  SoupTile* const tiles = tiles_.data();
  for (const std::uint32_t index : std::span(first, std::exchange(end, first))) {
    *end = index;
    end += static_cast<std::size_t>(!std::exchange(tiles[index].is_awake, true));
  }
  chosen_.assign(first, end);
}

void SoupPlane::begin(const Pattern& cells) {
  tiles_.assign(1, {});
  drop_idle_tiles();
  cells.for_each_cell([this](CellPoint cell, std::uint8_t state) { set(cell, state); });
}

void SoupPlane::set(CellPoint cell, std::uint8_t state) {
  const auto [place, row, column] = Address(cell);
  const std::uint32_t index = tile_at(place);
  unsigned bits = state == 0 ? 0 : 2 * state - 1;  // One for each plane.
  for (std::vector<SoupBits>& plane : planes_) {
    std::uint32_t& cells = plane[index].rows[row];
    cells = (cells & ~(1U << column)) | (bits & 1) << column;
    bits >>= 1;
  }
  tiles_[index].is_counted = false;

  const auto sides_near = [](int at) {
    return std::pair(at < SoupTile::halo ? -1 : 0, at < SoupTile::side - SoupTile::halo ? 0 : 1);
  };
  const auto [left, right] = sides_near(column - SoupTile::halo);
  const auto [top, bottom] = sides_near(row);
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const std::uint32_t other = tile_at(place + CellPoint{x, y});
      if (!std::exchange(tiles_[other].is_awake, true)) chosen_.push_back(other);
    }
  }
}

void SoupPlane::advance(std::int64_t generations) {
  for (; generations > 0 && !chosen_.empty(); generations -= step_generations) {
    if (tiles_.size() > tiles_before_dropping_) drop_idle_tiles();
    affected_.resize(std::max(affected_.size(), chosen_.size()));
    step_soup_tiles(kernel_, {tiles_, planes_, chosen_, affected_.data(), scratch_});
    wake_affected();
  }
}

std::uint64_t SoupPlane::population() {
  std::uint64_t total = 0;
  const SoupBits* bits = planes_[0].data();
  for (SoupTile& tile : tiles_) {
    if (!std::exchange(tile.is_counted, true))
      tile.population = static_cast<int>(
          count_bits(std::bit_cast<std::array<std::uint64_t, SoupTile::side / 2>>(*bits)));
    ++bits;
    total += tile.population;
  }
  return total;
}

SoupPlane::Extent SoupPlane::extent(std::int64_t gap) {
  constexpr int max_stray_population = 24;
  population();
  Extent extent;
  strays_.clear();
  for (const SoupTile& tile : tiles_) {
    if (tile.population == 0) continue;
    if (tile.is_awake && tile.population <= max_stray_population) {
      strays_.push_back(area_of(tile.place));
    } else {
      extent.core = extent.core.united(area_of(tile.place));
    }
  }
  const auto join_core_if_near = [&](const CellRect& area) {
    const bool is_near = extent.core.empty() || !extent.core.grown(gap).intersected(area).empty();
    if (is_near) extent.core = extent.core.united(area);
    return is_near;
  };
  while (std::erase_if(strays_, join_core_if_near) > 0) {
  }
  extent.all = extent.core;
  for (const CellRect& area : strays_) extent.all = extent.all.united(area);
  return extent;
}

std::uint8_t SoupPlane::state_at(CellPoint cell) const {
  const auto [place, row, column] = Address(cell);
  return state_in(slots_[slot_of(place)], row, column);
}

}  // namespace petri
