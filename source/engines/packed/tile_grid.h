#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engines/packed/tile.h"
#include "engines/packed/tile_pool.h"
#include "life/topology.h"

namespace petri::packed {

// The part of a rectangle that lies in one tile.
struct Piece {
  CellPoint tile_corner;
  CellRect cells;    // Within the tile.
  CellPoint offset;  // Within the rectangle.
};

// Rows of bits to be written: bit x % 8 of byte x / 8, with eight spare bytes after the last row.
struct BitRows {
  std::uint8_t* bytes;
  std::size_t stride_bytes;
};

// The tiles that hold cells or soon may. All coordinates here count from origin(): the top-left
// cell of a board, or 0,0 on the plane.
class TileGrid {
 public:
  TileGrid(const Topology& topology, std::uint64_t budget_bytes);

  CellPoint origin() const { return origin_; }
  // Where cells may be.
  const CellRect& extent() const { return extent_; }
  bool is_torus() const { return edges_ == Edges::Torus; }
  bool has_dead_edges() const { return edges_ == Edges::Dead; }
  TilePool& pool() { return pool_; }

  Layer& front(Tile& tile) const { return tile.layers[front_]; }
  const Layer& front(const Tile& tile) const { return tile.layers[front_]; }
  Layer& back(Tile& tile) const { return tile.layers[1 - front_]; }
  void swap_layers() { front_ = 1 - front_; }

  const Tile* find(CellPoint corner) const;
  // Makes the tile if it is missing. Throws MemoryError.
  Tile& obtain(CellPoint corner);
  // Removes a tile that is empty in both layers.
  void remove(const Tile& tile);
  // Row by row.
  std::vector<Tile*> all_tiles();
  // Those with cells in the front layer that meet `area`, in no order.
  std::vector<Tile*> tiles_with_cells(const CellRect& area);
  bool has_cells() const;
  // Whether a tile has ever reached past the coordinate range.
  bool has_neared_range_limit() const { return neared_range_limit_; }

  template <typename Visit>
  void for_each_tile(Visit visit) const {
    for (const auto& [corner, tile] : tiles_) visit(tile);
  }

  // Calls visit(Piece) for all of `area` that is on the board, going round a torus.
  template <typename Visit>
  void for_each_piece(const CellRect& area, Visit visit) const;

  // Sets the bits of `out` for the front layer's cells in `area`. With `besides`, it leaves out the
  // part of `area` that lies directly over that tile.
  void read(const CellRect& area, BitRows out, const Tile* besides = nullptr) const;
  // The same for a strip that is one patch wide.
  void read_strip(CellPoint corner, std::span<std::uint16_t> rows) const;

 private:
  // A stretch of one axis that lies in one tile, or off the board.
  struct Stretch {
    std::int64_t tile_start;
    std::int64_t start;  // Within the tile.
    std::int64_t length;
    bool on_board;
  };
  Stretch stretch_at(std::int64_t at, std::int64_t end, std::int64_t board_length) const;

  Edges edges_;
  CellPoint origin_;
  CellRect extent_;
  TilePool pool_;
  std::unordered_map<CellPoint, Tile, CellPointHash> tiles_;  // By corner.
  int front_ = 0;
  bool neared_range_limit_ = false;
};

inline TileGrid::Stretch TileGrid::stretch_at(std::int64_t at, std::int64_t end,
                                              std::int64_t board_length) const {
  std::int64_t length = end - at;
  if (edges_ != Edges::None && (at < 0 || at >= board_length)) {
    if (has_dead_edges()) return {0, 0, at < 0 ? std::min(length, -at) : length, false};
    at = floor_mod(at, board_length);
  }
  if (edges_ != Edges::None) length = std::min(length, board_length - at);
  const std::int64_t start = floor_mod(at, tile_side);
  return {at - start, start, std::min(length, tile_side - start), true};
}

template <typename Visit>
void TileGrid::for_each_piece(const CellRect& area, Visit visit) const {
  Stretch rows{};
  Stretch columns{};
  for (std::int64_t y = area.y; y < area.bottom(); y += rows.length) {
    rows = stretch_at(y, area.bottom(), extent_.height);
    for (std::int64_t x = area.x; rows.on_board && x < area.right(); x += columns.length) {
      columns = stretch_at(x, area.right(), extent_.width);
      if (!columns.on_board) continue;
      visit(Piece{{columns.tile_start, rows.tile_start},
                  {columns.start, rows.start, columns.length, rows.length},
                  {x - area.x, y - area.y}});
    }
  }
}

}  // namespace petri::packed
