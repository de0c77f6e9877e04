#include "engines/packed/tile_grid.h"

#include <algorithm>

namespace petri::packed {
namespace {

// Works in columns of 56 bits, the most that one word holds at any bit offset.
void add_piece(const Layer& layer, const Piece& piece, BitRows out) {
  constexpr std::int64_t column_bits = 56;
  for (std::int64_t done = 0; done < piece.cells.width; done += column_bits) {
    const std::uint64_t mask = bit_run(0, std::min(column_bits, piece.cells.width - done));
    const std::uint64_t from_bit = halo + piece.cells.x + done;
    const std::uint64_t to_bit = piece.offset.x + done;
    const std::uint8_t* from = layer.row(piece.cells.y) + from_bit / 8;
    std::uint8_t* to = out.bytes + piece.offset.y * out.stride_bytes + to_bit / 8;
    for (auto rows = piece.cells.height; rows > 0; --rows) {
      store_word(to, load_word(to) | (load_word(from) >> from_bit % 8 & mask) << to_bit % 8);
      from += row_bytes;
      to += out.stride_bytes;
    }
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
