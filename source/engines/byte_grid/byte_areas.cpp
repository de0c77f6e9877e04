#include "engines/byte_grid/byte_areas.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engines/byte_grid/scratch_rows.h"

namespace petri {
namespace {

// Calls visit(cells, offset) for each part of `area` that is on the board once `offset` is added.
template <typename Visit>
void for_each_lap(const CellRect& area, const Topology& topology, Visit visit) {
  if (!topology.is_tube()) return visit(area, CellPoint{});
  // The endless side is not cut to the coordinate range, so that leaving it is noticed.
  const auto [width, height] = topology.size;
  const CellPoint corner = topology.origin();
  const CellRect board = width == 0 ? CellRect{area.x, corner.y, area.width, height}
                                    : CellRect{corner.x, area.y, width, area.height};
  const std::int64_t start = width == 0 ? area.y - board.y : area.x - board.x;
  const std::int64_t end = start + (width == 0 ? area.height : area.width);
  const bool wraps = topology.edges == Edges::Torus;
  for (std::int64_t lap = wraps ? floor_div(start, width + height) : 0;
       lap < (wraps ? ceil_div(end, width + height) : 1); ++lap) {
    const CellPoint offset{-lap * width, -lap * height};
    if (const CellRect cells = area.translated(offset).intersected(board); !cells.empty())
      visit(cells, offset);
  }
}

template <typename Visit>
void for_each_tile_under(const ByteTileMap& tiles, const CellRect& area, Visit visit) {
  const CellRect indexes = byte_tiles_under(area);
  for (std::int64_t y = indexes.y; y < indexes.bottom(); ++y) {
    for (std::int64_t x = indexes.x; x < indexes.right(); ++x) {
      if (ByteTileMap::Entry* const entry = tiles.find({x, y})) visit(*entry);
    }
  }
}

void copy_byte_rows(ByteRows from, ByteRows to, CellSize size) {
  for (std::int64_t y = 0; y < size.height; ++y) std::memcpy(to.row(y), from.row(y), size.width);
}

}  // namespace

std::vector<CellRect> byte_areas_to_step(const ByteTileMap& tiles, int phase, int reach,
                                         const Topology& topology) {
  const int level = reach <= 32 ? 8 : 10;
  const std::int64_t side = std::int64_t{1} << level;
  std::vector<CellRect> pieces;
  pieces.reserve(2 * tiles.size());
  const auto add = [&](const CellRect& cells, CellPoint /*offset*/) {
    for (std::int64_t y = cells.y & -side; y < cells.bottom(); y += side) {
      for (std::int64_t x = cells.x & -side; x < cells.right(); x += side)
        pieces.push_back(cells.intersected({x, y, side, side}));
    }
  };
  for (const auto& entry : tiles) {
    const CellRect& changed = entry->tile.phases[phase].changed;
    if (changed.empty()) continue;
    for_each_lap(changed.translated(byte_tile_corner(*entry)).grown(reach), topology, add);
  }

  const auto square_of = [&](const CellRect& piece) {
    return std::pair(piece.y >> level, piece.x >> level);
  };
  std::ranges::sort(pieces, {}, square_of);
  std::size_t count = 0;
  for (const CellRect& piece : pieces) {
    const bool joins = count > 0 && square_of(pieces[count - 1]) == square_of(piece);
    if (!joins) ++count;
    pieces[count - 1] = joins ? pieces[count - 1].united(piece) : piece;
  }
  pieces.resize(count);
  return pieces;
}

void step_byte_area(const ByteRule& rule, const ByteTileMap& tiles, int phase, const CellRect& area,
                    const Topology& topology) {
  const int reach = rule.source.reach();
  const ScratchRows before(area.size(), reach);
  before.clear();
  for_each_lap(area.grown(reach), topology, [&](const CellRect& cells, CellPoint offset) {
    for_each_tile_under(tiles, cells, [&](ByteTileMap::Entry& entry) {
      const CellRect part = byte_tile_bounds(entry, phase).intersected(cells);
      if (part.empty()) return;
      copy_byte_rows(entry.tile.cells(phase).from(part.corner() - byte_tile_corner(entry)),
                     before.from(part.corner() - offset - area.corner()), part.size());
    });
  });

  const ScratchRows after(area.size(), 0);
  const CellPoint place = area.corner() - topology.origin();
  step_byte_rows(rule, before.from({}), after.from({}), area.size(),
                 ((place.x ^ place.y) & 1) != 0);
  for_each_tile_under(tiles, area, [&](ByteTileMap::Entry& entry) {
    const CellPoint corner = byte_tile_corner(entry);
    const CellRect part = ByteTile::whole.translated(corner).intersected(area);
    const ByteRows cells = entry.tile.cells(1 - phase);
    const ByteChange change =
        replace_byte_rows(cells, CellRect::at(part.corner() - corner, part.size()),
                          after.from(part.corner() - area.corner()));
    if (change.bounds.empty()) return;
    ByteTile::Phase& next = entry.tile.phases[1 - phase];
    next.population += static_cast<std::int32_t>(change.population);
    next.bounds = byte_block_bounds(cells, next.bounds.united(change.bounds));
    next.changed = next.changed.united(change.bounds);
  });
}

std::uint64_t finish_byte_areas(const ByteTileMap& tiles, int phase) {
  std::uint64_t population = 0;
  for (const auto& entry : tiles) {
    ByteTile::Phase& next = entry->tile.phases[1 - phase];
    const CellRect spent = std::exchange(entry->tile.phases[phase].changed, {});
    // What was edited is no generation's result, so it must be made afresh when its turn comes.
    if (std::exchange(entry->tile.edited, false)) next.changed = next.changed.united(spent);
    population += next.population;
  }
  return population;
}

}  // namespace petri
