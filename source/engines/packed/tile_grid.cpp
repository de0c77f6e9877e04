#include "engines/packed/tile_grid.h"

#include <algorithm>

namespace petri::packed {
namespace {

// Adds a column of up to 56 bits, the most that one word holds at any bit offset.
void add_column(const std::uint8_t* from, std::size_t from_stride, std::uint64_t from_bit,
                BitRows out, const CellRect& place) {
  const std::uint64_t mask = bit_run(from_bit % 8, place.width);
  const int turn = static_cast<int>(place.x % 8) - static_cast<int>(from_bit % 8);
  from += from_bit / 8;
  std::uint8_t* to = out.bytes + place.y * out.stride_bytes + place.x / 8;
#pragma GCC unroll 4
  for (auto rows = place.height; rows > 0; --rows, from += from_stride, to += out.stride_bytes) {
    store_word(to, load_word(to) | std::rotl(load_word(from) & mask, turn));
  }
}

void add_piece(const Layer& layer, const Piece& piece, BitRows out) {
  const CellRect& cells = piece.cells;
  const CellRect place = CellRect::at(piece.offset, cells.size());
  if (const bool right = cells.x >= tile_side - halo;
      layer.has_sides && (right || cells.right() <= halo)) {
    return add_column(layer.side(right, cells.y), side_bytes, cells.x % halo, out, place);
  }
  constexpr std::int64_t column_bits = 56;
  for (std::int64_t done = 0; done < cells.width; done += column_bits) {
    add_column(layer.row(cells.y), row_bytes, halo + cells.x + done, out,
               place.intersected({place.x + done, place.y, column_bits, place.height}));
  }
}

}  // namespace

TileGrid::TileGrid(const Topology& topology, std::uint64_t budget_bytes)
    : edges_(topology.edges),
      origin_(topology.is_bounded() ? topology.rect().corner() : CellPoint{}),
      extent_(topology.rect().translated(CellPoint{} - origin_)),
      pool_(budget_bytes) {}

const Tile* TileGrid::find(CellPoint corner) const {
  const auto found = tiles_.find(corner);
  return found == tiles_.end() ? nullptr : &found->second;
}

Tile& TileGrid::obtain(CellPoint corner) {
  const auto [entry, is_new] = tiles_.try_emplace(corner);
  Tile& tile = entry->second;
  if (!is_new) return tile;
  tile.area = CellRect::at(corner, {tile_side, tile_side});
  if (edges_ != Edges::None) tile.area = tile.area.intersected(extent_);
  neared_range_limit_ = neared_range_limit_ || !extent_.contains(tile.area);
  try {
    pool_.equip(tile);
  } catch (...) {
    tiles_.erase(entry);
    throw;
  }
  return tile;
}

void TileGrid::remove(const Tile& tile) {
  pool_.reclaim(tile);
  tiles_.erase(tile.area.corner());
}

std::vector<Tile*> TileGrid::all_tiles() {
  std::vector<Tile*> tiles;
  tiles.reserve(tiles_.size());
  for (auto& [corner, tile] : tiles_) tiles.push_back(&tile);
  std::ranges::sort(tiles, {},
                    [](const Tile* tile) { return std::pair(tile->area.y, tile->area.x); });
  return tiles;
}

std::vector<Tile*> TileGrid::tiles_with_cells(const CellRect& area) {
  std::vector<Tile*> tiles;
  const auto consider = [&](Tile& tile) {
    if (front(tile).has_cells && !tile.area.intersected(area).empty()) tiles.push_back(&tile);
  };
  const CellRect inside = area.intersected(extent_);
  const CellSize span{inside.width / tile_side + 2, inside.height / tile_side + 2};
  if (span.area() > static_cast<double>(tiles_.size())) {
    for (auto& [corner, tile] : tiles_) consider(tile);
  } else {
    for_each_piece(inside, [&](const Piece& piece) {
      if (const auto found = tiles_.find(piece.tile_corner); found != tiles_.end()) {
        consider(found->second);
      }
    });
  }
  return tiles;
}

bool TileGrid::has_cells() const {
  return std::ranges::any_of(tiles_,
                             [&](const auto& entry) { return front(entry.second).has_cells; });
}

void TileGrid::read(const CellRect& area, BitRows out, const Tile* besides) const {
  for_each_piece(area, [&](const Piece& piece) {
    if (besides != nullptr && besides->area.contains(area.corner() + piece.offset)) return;
    const Tile* const tile = find(piece.tile_corner);
    if (tile != nullptr && front(*tile).has_cells_near(piece.cells)) {
      add_piece(front(*tile), piece, out);
    }
  });
}

}  // namespace petri::packed
