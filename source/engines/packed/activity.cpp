#include "engines/packed/activity.h"

#include <utility>

#include "base/cpu.h"

namespace petri::packed {
namespace {

// Calls visit(start, length), in cells, for each run of patches widened by the halo.
template <typename Visit>
void for_each_reach(std::uint64_t patches, Visit visit) {
  for_each_run(patches, [&](int first, int count) {
    visit(first * patch_side - halo, count * patch_side + 2 * halo);
  });
}

}  // namespace

void Activity::wake_all() {
  changed_tiles_.clear();
  awake_.clear();
  for (Tile* tile : grid_.all_tiles()) {
    for (int row = 0; row < patches_per_side; ++row) {
      tile->changed[row] = tile->layers[0].occupied[row] | tile->layers[1].occupied[row];
    }
    tile->edited = tile->changed;
    tile->awake = {};
    tile->listed_as_changed = tile->listed_as_awake = false;
    grid_.back(*tile).note_change();  // A burst that was broken off may have written it.
    any_patch(tile->changed) ? list_as_changed(*tile) : let_go_now(*tile);
  }
}

void Activity::wake_restless() {
  for (Tile* tile : grid_.all_tiles()) {
    for (int row = 0; row < patches_per_side; ++row) {
      const std::uint64_t restless = tile->layers[0].restless[row] | tile->layers[1].restless[row];
      tile->changed[row] |= restless;
      tile->edited[row] |= restless;
    }
    if (any_patch(tile->changed)) list_as_changed(*tile);
  }
}

const std::vector<Tile*>& Activity::begin_burst() {
  // Two passes keep the tiles in their order, in which neighbours share the cache.
  for (Tile* tile : changed_tiles_) wake_own_squares(*tile);
  for (Tile* tile : changed_tiles_) {
    wake_neighbours(*tile);
    tile->changed = tile->edited;
    tile->edited = {};
    tile->listed_as_changed = false;
  }
  changed_tiles_.clear();
  return awake_;
}

void Activity::end_burst(const Rhythm& rhythm) {
  for (Tile* tile : awake_) {
    tile->awake = {};
    tile->listed_as_awake = false;
    PatchMask busy = grid_.front(*tile).restless;
    for (int row = 0; row < patches_per_side; ++row) {
      const std::uint64_t restless = busy[row];
      busy[row] &= tile->changed[row];
      if (rhythm.is_mixed) tile->changed[row] |= restless;
    }
    tile->busy_patches = static_cast<int>(count_bits(busy));
    list_or_let_go(*tile);
  }
  awake_.clear();
}

// All that holds cells is about to run, so it is enough that the neighbours' rims count as
// restless.
void Activity::let_go_now(const Tile& tile) {
  if (any_patch(grid_.front(tile).restless)) {
    grid_.for_each_piece(tile.area.grown(2), [&](const Piece& piece) {
      if (grid_.find(piece.tile_corner) != nullptr)
        grid_.front(grid_.obtain(piece.tile_corner)).mark_restless(piece.cells);
    });
  }
  grid_.remove(tile);
}

void Activity::list_or_let_go(Tile& tile) {
  if (any_patch(tile.changed)) return list_as_changed(tile);
  if (tile.layers[0].has_cells || tile.layers[1].has_cells) return;
  // Cells that have just died may still make a difference to their neighbours, so it stays while it
  // is restless. Where that is only a guess, two more bursts will tell.
  for (const Layer& layer : tile.layers) {
    for (int row = 0; row < patches_per_side; ++row)
      tile.changed[row] |= layer.restless[row] & ~layer.has_quarters[row];
  }
  tile.edited = tile.changed;
  if (any_patch(tile.changed)) return list_as_changed(tile);
  if (!any_patch(tile.layers[0].restless) && !any_patch(tile.layers[1].restless))
    grid_.remove(tile);
}

void Activity::list_as_changed(Tile& tile) {
  if (!std::exchange(tile.listed_as_changed, true)) changed_tiles_.push_back(&tile);
}

void Activity::list_as_awake(Tile& tile) {
  if (!std::exchange(tile.listed_as_awake, true)) awake_.push_back(&tile);
}

// A square depends on its own four patches and the twelve around them.
void Activity::wake_own_squares(Tile& tile) {
  const std::uint64_t columns = square_columns(0, tile.area.width);
  const std::int64_t rows = ceil_div(tile.area.height, square_side);
  for (std::int64_t row = 0; row < rows; ++row) {
    std::uint64_t near = tile.changed[2 * row] | tile.changed[2 * row + 1];
    if (row > 0) near |= tile.changed[2 * row - 1];
    if (row + 1 < rows) near |= tile.changed[2 * row + 2];
    tile.awake[row] = (near << 1 | near | near >> 1 | near >> 2) & columns;
  }
  list_as_awake(tile);
}

void Activity::wake_neighbours(const Tile& tile) {
  const CellRect& area = tile.area;
  const CellRect rim =
      tile.own_cells().intersected({area.width - halo, area.height - halo, halo, halo});
  const std::uint64_t right_columns = patch_columns(rim.x, rim.width);
  std::uint64_t all = 0;
  for (const std::uint64_t row : tile.changed) all |= row;
  std::uint64_t left = 0;
  std::uint64_t right = 0;
  for (int row = 0; (all & (right_columns | 2)) != 0 && row < patches_per_side; ++row) {
    left |= (tile.changed[row] >> 1 & 1) << row;
    right |= static_cast<std::uint64_t>((tile.changed[row] & right_columns) != 0) << row;
  }
  const std::uint64_t bottom =
      tile.changed[rim.y / patch_side] | tile.changed[(area.height - 1) / patch_side];
  for_each_reach(tile.changed[0] >> 1, [&](int x, int width) {
    wake({area.x + x, area.y - halo, width, halo});
  });
  for_each_reach(bottom >> 1, [&](int x, int width) {
    wake({area.x + x, area.bottom(), width, halo});
  });
  for_each_reach(left, [&](int y, int height) { wake({area.x - halo, area.y + y, halo, height}); });
  for_each_reach(right, [&](int y, int height) { wake({area.right(), area.y + y, halo, height}); });
}

void Activity::wake(const CellRect& area) {
  grid_.for_each_piece(area, [&](const Piece& piece) {
    Tile& tile = grid_.obtain(piece.tile_corner);
    const CellRect& cells = piece.cells;
    for (std::int64_t row = cells.y / square_side; row * square_side < cells.bottom(); ++row) {
      tile.awake[row] |= square_columns(cells.x, cells.width);
    }
    list_as_awake(tile);
  });
}

}  // namespace petri::packed
