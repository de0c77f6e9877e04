#include "engines/byte_grid/byte_areas.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <unordered_map>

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

CellRect grown_by(const CellRect& area, int reach) {
  return {area.x - reach, area.y - reach, area.width + 2 * reach, area.height + 2 * reach};
}

void copy_byte_rows(ByteRows from, ByteRows to, CellSize size) {
  for (std::int64_t y = 0; y < size.height; ++y) std::memcpy(to.row(y), from.row(y), size.width);
}

// Zeroed rows that start on a vector, with `reach` cells all round.
class BorderedRows {
 public:
  BorderedRows(CellSize size, int reach) {
    const std::int64_t left = in_whole_vectors(reach);
    rows_.stride = left + in_whole_vectors(size.width + reach) + max_vector_bytes;
    vectors_.resize((size.height + 2 * reach) * rows_.stride / max_vector_bytes);
    rows_.origin = reinterpret_cast<std::uint8_t*>(vectors_.data()) + reach * rows_.stride + left;
  }

  ByteRows from(CellPoint corner) const { return rows_.from(corner); }

 private:
  struct alignas(max_vector_bytes) Vector {
    std::array<std::uint8_t, max_vector_bytes> bytes;
  };
  std::vector<Vector> vectors_;
  ByteRows rows_;
};

}  // namespace

std::vector<CellRect> byte_areas_to_step(const ByteTileMap& tiles, int phase, int reach,
                                         const Topology& topology) {
  const int level = reach <= 32 ? 8 : 10;
  const std::int64_t side = std::int64_t{1} << level;
  std::unordered_map<CellPoint, CellRect, CellPointHash> by_square;
  const auto add = [&](const CellRect& cells, CellPoint /*offset*/) {
    for (std::int64_t y = cells.y & -side; y < cells.bottom(); y += side) {
      for (std::int64_t x = cells.x & -side; x < cells.right(); x += side) {
        CellRect& area = by_square[{x >> level, y >> level}];
        area = area.united(cells.intersected({x, y, side, side}));
      }
    }
  };
  for (const auto& entry : tiles) {
    if (const CellRect now = byte_tile_bounds(*entry, phase); !now.empty())
      for_each_lap(grown_by(now, reach), topology, add);
    if (const CellRect old = byte_tile_bounds(*entry, 1 - phase); !old.empty()) add(old, {});
  }
  std::vector<CellRect> areas;
  areas.reserve(by_square.size());
  for (const auto& [square, area] : by_square) areas.push_back(area);
  return areas;
}

std::int64_t step_byte_area(const ByteRule& rule, const ByteTileMap& tiles, int phase,
                            const CellRect& area, const Topology& topology) {
  const int reach = rule.source.reach();
  const BorderedRows before(area.size(), reach);
  for_each_lap(grown_by(area, reach), topology, [&](const CellRect& cells, CellPoint offset) {
    for_each_tile_under(tiles, cells, [&](ByteTileMap::Entry& entry) {
      const CellRect part = byte_tile_bounds(entry, phase).intersected(cells);
      if (part.empty()) return;
      copy_byte_rows(entry.tile.cells(phase).from(part.corner() - byte_tile_corner(entry)),
                     before.from(part.corner() - offset - area.corner()), part.size());
    });
  });

  const BorderedRows after(area.size(), 0);
  const CellPoint place = area.corner() - topology.origin();
  const std::uint64_t population = step_byte_rows(rule, before.from({}), after.from({}),
                                                  area.size(), ((place.x ^ place.y) & 1) != 0);
  for_each_tile_under(tiles, area, [&](ByteTileMap::Entry& entry) {
    const CellPoint corner = byte_tile_corner(entry);
    const CellRect part = ByteTile::whole.translated(corner).intersected(area);
    const ByteRows cells = entry.tile.cells(1 - phase);
    copy_byte_rows(after.from(part.corner() - area.corner()), cells.from(part.corner() - corner),
                   part.size());
    entry.tile.phases[1 - phase] = {
        byte_block_bounds(cells, ByteTile::whole),
        static_cast<std::int32_t>(count_byte_rows(cells, ByteTile::whole.size()))};
  });
  return static_cast<std::int64_t>(population);
}

}  // namespace petri
