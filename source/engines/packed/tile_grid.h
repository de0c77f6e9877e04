#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "engines/packed/tile.h"
#include "engines/packed/tile_pool.h"
#include "life/topology.h"

namespace petri::packed {

// How cells look from across a twisted edge: first transposed, and then flipped.
struct Turn {
  bool transposes = false;
  bool flips_x = false;
  bool flips_y = false;

  // Of the board's copy that lies so many widths to its right and heights below it.
  static Turn of_copy(const Topology& topology, CellPoint copy);

  friend bool operator==(Turn, Turn) = default;

  // Where `part` of a rectangle of this `size` comes to lie.
  CellRect applied_to(CellRect part, CellSize size) const {
    if (transposes) {
      part = {part.y, part.x, part.height, part.width};
      size = {size.height, size.width};
    }
    if (flips_x) part.x = size.width - part.right();
    if (flips_y) part.y = size.height - part.bottom();
    return part;
  }
};

// The part of a rectangle that lies in one tile.
struct Piece {
  CellPoint tile_corner;
  CellRect cells;    // Within the tile.
  CellPoint offset;  // Within the rectangle.
  Turn turn{};
};

// Rows of bits to be written: bit x % 8 of byte x / 8, with eight spare bytes after the last row.
struct BitRows {
  std::uint8_t* bytes;
  std::size_t stride_bytes;
};

// The tiles that hold cells or soon may. All coordinates here count from Topology::origin().
class TileGrid {
 public:
  TileGrid(const Topology& topology, int planes, std::uint64_t budget_bytes);

  CellPoint origin() const { return origin_; }
  // Where cells may be.
  const CellRect& extent() const { return extent_; }
  const Topology& topology() const { return topology_; }
  int planes() const { return planes_; }
  bool is_torus() const { return topology_.is_plain_torus(); }
  bool has_dead_edges() const { return topology_.edges == Edges::Dead; }
  // The part of `area` that is not past a dead edge.
  CellRect within_dead_edges(const CellRect& area) const {
    return has_dead_edges() ? cut_to_board(area) : area;
  }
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

  // Calls visit(Piece) for all of `area` that is on the board, going across joined edges.
  template <typename Visit>
  void for_each_piece(const CellRect& area, Visit visit) const;

  // Sets the bits of `out` for the front layer's cells in `area`. With `besides`, it leaves out the
  // part of `area` that lies directly over that tile. Returns whether what it read may be restless.
  bool read(const CellRect& area, BitRows out, int plane = 0, const Tile* besides = nullptr) const;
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

  // As for_each_piece, but it takes any joined edges for those of a plain torus.
  template <typename Visit>
  void for_each_upright_piece(const CellRect& area, Visit visit) const;

  // What stands in a rectangle that lies within one of the board's copies round it. Only a shift
  // can take `cells` past the board's edge.
  struct Image {
    CellRect cells;
    Turn turn;
  };
  Image image_at(const CellRect& area) const;

  // An endless side is not cut to the coordinate range, so that leaving it is noticed.
  CellRect cut_to_board(const CellRect& area) const;

  void list_places_if_crowded();
  std::int64_t place_of(CellPoint cell) const;

  Topology topology_;
  bool is_twisted_;  // Or shifted.
  int planes_;
  CellPoint origin_;
  CellRect extent_;
  TilePool pool_;
  std::unordered_map<CellPoint, Tile, CellPointHash> tiles_;  // By corner.
  std::vector<Tile*> places_;  // The same row by row, once a bounded board is crowded.
  int front_ = 0;
  bool neared_range_limit_ = false;
};

inline TileGrid::Stretch TileGrid::stretch_at(std::int64_t at, std::int64_t end,
                                              std::int64_t board_length) const {
  std::int64_t length = end - at;
  if (board_length != 0 && (at < 0 || at >= board_length)) {
    if (has_dead_edges()) return {0, 0, at < 0 ? std::min(length, -at) : length, false};
    at = floor_mod(at, board_length);
  }
  if (board_length != 0) length = std::min(length, board_length - at);
  const std::int64_t start = floor_mod(at, tile_side);
  return {at - start, start, std::min(length, tile_side - start), true};
}

template <typename Visit>
void TileGrid::for_each_piece(const CellRect& area, Visit visit) const {
  if (!is_twisted_ || extent_.contains(area)) return for_each_upright_piece(area, visit);
  const auto [width, height] = topology_.size;
  for (std::int64_t y = area.y - floor_mod(area.y, height); y < area.bottom(); y += height) {
    for (std::int64_t x = area.x - floor_mod(area.x, width); x < area.right(); x += width) {
      const CellRect part = area.intersected({x, y, width, height});
      const Image image = image_at(part);
      for_each_upright_piece(image.cells, [&](const Piece& piece) {
        const CellRect place = image.turn.applied_to(CellRect::at(piece.offset, piece.cells.size()),
                                                     image.cells.size());
        visit(Piece{piece.tile_corner, piece.cells, part.corner() - area.corner() + place.corner(),
                    image.turn});
      });
    }
  }
}

template <typename Visit>
void TileGrid::for_each_upright_piece(const CellRect& area, Visit visit) const {
  Stretch rows{};
  Stretch columns{};
  for (std::int64_t y = area.y; y < area.bottom(); y += rows.length) {
    rows = stretch_at(y, area.bottom(), topology_.size.height);
    for (std::int64_t x = area.x; rows.on_board && x < area.right(); x += columns.length) {
      columns = stretch_at(x, area.right(), topology_.size.width);
      if (!columns.on_board) continue;
      visit(Piece{{columns.tile_start, rows.tile_start},
                  {columns.start, rows.start, columns.length, rows.length},
                  {x - area.x, y - area.y}});
    }
  }
}

}  // namespace petri::packed
