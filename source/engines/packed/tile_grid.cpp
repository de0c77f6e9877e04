#include "engines/packed/tile_grid.h"

#include <algorithm>
#include <optional>

namespace petri::packed {
namespace {

// Where the rows of some cells start.
struct BitSource {
  const std::uint8_t* bytes;
  std::size_t stride_bytes;
  std::int64_t first_bit;
};

// Nothing, if the piece is sure to be empty.
std::optional<BitSource> source_of(const TileGrid& grid, const Piece& piece) {
  const Tile* const tile = grid.find(piece.tile_corner);
  if (tile == nullptr) return std::nullopt;
  const Layer& layer = grid.front(*tile);
  const CellRect& cells = piece.cells;
  if (!layer.has_cells_near(cells)) return std::nullopt;
  const bool right = cells.x / patch_side == (tile->area.width - 1) / patch_side;
  if (layer.has_sides && (right || cells.right() <= patch_side)) {
    return BitSource{layer.side(right, cells.y), side_bytes, cells.x % patch_side};
  }
  return BitSource{layer.row(cells.y), row_bytes, halo + cells.x};
}

// Adds a column of up to 56 bits, the most that one word holds at any bit offset.
void add_column(const BitSource source, BitRows out, const CellRect& place) {
  const std::uint64_t mask = bit_run(source.first_bit % 8, place.width);
  const int turn = static_cast<int>(place.x % 8 - source.first_bit % 8);
  const std::uint8_t* from = source.bytes + source.first_bit / 8;
  std::uint8_t* to = out.bytes + place.y * out.stride_bytes + place.x / 8;
#pragma GCC unroll 4
  for (auto rows = place.height; rows > 0; --rows) {
    store_word(to, load_word(to) | std::rotl(load_word(from) & mask, turn));
    from += source.stride_bytes;
    to += out.stride_bytes;
  }
}

void add_piece(BitSource source, const Piece& piece, BitRows out) {
  const CellRect place = CellRect::at(piece.offset, piece.cells.size());
  constexpr std::int64_t column_bits = 56;
  for (std::int64_t x = place.x; x < place.right(); x += column_bits) {
    add_column(source, out, place.intersected({x, place.y, column_bits, place.height}));
    source.first_bit += column_bits;
  }
}

void add_to_strip(const BitSource source, const Piece& piece, std::span<std::uint16_t> strip) {
  const auto rows = strip.subspan(piece.offset.y, piece.cells.height);
  if (source.stride_bytes == side_bytes && piece.cells.width == patch_side) {
    std::memcpy(rows.data(), source.bytes, rows.size_bytes());
    return;
  }
  const std::uint64_t mask = bit_run(source.first_bit % 8, piece.cells.width);
  const int turn = static_cast<int>(piece.offset.x - source.first_bit % 8);
  const std::uint8_t* from = source.bytes + source.first_bit / 8;
  for (std::uint16_t& row : rows) {
    row |= std::rotl(load_word(from) & mask, turn);
    from += source.stride_bytes;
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
    if (const auto source = source_of(*this, piece)) add_piece(*source, piece, out);
  });
}

void TileGrid::read_strip(CellPoint corner, std::span<std::uint16_t> rows) const {
  for_each_piece(CellRect::at(corner, {patch_side, std::ssize(rows)}), [&](const Piece& piece) {
    if (const auto source = source_of(*this, piece)) add_to_strip(*source, piece, rows);
  });
}

}  // namespace petri::packed
