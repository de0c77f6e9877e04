#include "engines/packed/tile_writing.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "engines/kernels/state_planes.h"

namespace petri::packed {
namespace {

// Changes the stored bits under the 64 cells from `x`, which is above -64, to change(old, cells).
// Cells off the tile must be clear.
template <typename Change>
void write_word(std::uint8_t* row, std::int64_t x, std::uint64_t cells, Change change) {
  const std::int64_t word = floor_div(halo + x, 64);
  const std::int64_t shift = floor_mod(halo + x, 64);
  const auto write = [&](std::int64_t index, std::uint64_t bits) {
    if (bits != 0) store_word(row + 8 * index, change(load_word(row + 8 * index), bits));
  };
  write(word, cells << shift);
  if (shift != 0) write(word + 1, cells >> (64 - shift));
}

std::uint64_t without_bits(std::uint64_t old, std::uint64_t bits) {
  return old & ~bits;
}

// Gives the further planes a row of a block, which the first plane has had blended in at `start`.
void write_states(const Layer& layer, int planes, CellPoint start, const Block& block,
                  std::int64_t block_row, std::uint64_t inside) {
  std::array<std::uint64_t, max_planes> words{};
  if (!block.states.empty()) {
    planes_from_states(&block.states[block_row * Block::side], 1,
                       {reinterpret_cast<std::uint8_t*>(words.data()), sizeof words[0], planes});
  }
  const std::uint64_t cells = block.rows[block_row] & inside;
  for (int plane = 1; plane < planes; ++plane) {
    std::uint8_t* const row = layer.row(start.y, plane);
    write_word(row, start.x, cells, without_bits);
    write_word(row, start.x, cells & words[plane], std::bit_or<>());
    const std::int64_t first = std::max<std::int64_t>(halo + start.x, 0) / 64 * 8;
    for (std::int64_t at = first; at < std::min<std::int64_t>(first + 16, row_bytes); at += 8)
      store_word(row + at, load_word(row + at) & load_word(layer.row(start.y) + at));
  }
}

// `patch_rows` has a bit for each row of patches that was written.
void refresh_occupied(Layer& layer, std::uint64_t patch_rows) {
  for (; patch_rows != 0; patch_rows &= patch_rows - 1) {
    const int patch_row = std::countr_zero(patch_rows);
    const ByteCounts counts = count_by_byte(layer.row(patch_row * patch_side), patch_side, 0xFF);
    std::uint64_t patches = 0;
    for (int patch = 0; patch < row_bytes / 2; ++patch) {
      patches |= static_cast<std::uint64_t>((counts[2 * patch] | counts[2 * patch + 1]) != 0)
                 << patch;
    }
    layer.occupied[patch_row] = patches;
  }
  layer.note_change();
}

// A bit for each strip of `strip_rows` rows that `cells` meets.
std::uint64_t strips_of(const CellRect& cells, int strip_rows) {
  return bit_run(cells.y / strip_rows,
                 (cells.bottom() - 1) / strip_rows - cells.y / strip_rows + 1);
}

// Calls visit(cells within the tile, the block's corner within the tile, block).
template <typename Visit>
void for_each_block_on(const Pattern& pattern, const Tile& tile, Visit visit) {
  pattern.for_each_block(
      [&](CellPoint corner, const Block& block) {
        const CellPoint local = corner - tile.area.corner();
        const CellRect square = CellRect::at(local, {Block::side, Block::side});
        visit(square.intersected(tile.own_cells()), local, block);
      },
      tile.area);
}

// Makes the tiles that a pattern needs, and accounts for their memory.
std::vector<Tile*> make_tiles_for(const Pattern& pattern, TileGrid& grid) {
  // A macrocell file may stand for more blocks than could ever be visited. At best they all fall on
  // pages that are in use already.
  grid.pool().check_room(std::max(0.0, pattern.block_count() * sizeof(Block::rows) -
                                           static_cast<double>(grid.pool().resident_bytes())));
  std::unordered_map<CellPoint, std::uint32_t, CellPointHash> pages_by_corner;
  pattern.for_each_block([&](CellPoint corner, const Block&) {
    const CellRect square = CellRect::at(corner, {Block::side, Block::side});
    grid.for_each_piece(square.intersected(pattern.bounds()), [&](const Piece& piece) {
      pages_by_corner[piece.tile_corner] |= strips_of(piece.cells, square_side);
    });
  });
  constexpr double blocks_in_a_dense_tile = 100;
  if (pattern.block_count() >
      blocks_in_a_dense_tile * static_cast<double>(pages_by_corner.size())) {
    grid.pool().reserve_dense(std::ranges::count_if(
        pages_by_corner, [&](const auto& entry) { return grid.find(entry.first) == nullptr; }));
  }
  std::vector<Tile*> tiles;
  for (const auto& [corner, pages] : pages_by_corner) {
    grid.pool().touch(*tiles.emplace_back(&grid.obtain(corner)), pages);
  }
  return tiles;
}

std::int64_t tiles_over(CellSize board) {
  return ceil_div(board.width, tile_side) * ceil_div(board.height, tile_side);
}

// Otherwise the board is a strip that leaves most of each tile's pages unwritten.
bool fills_whole_tiles(CellSize board) {
  return board.height >= tile_side / 2;
}

}  // namespace

double filled_board_bytes(CellSize board, int planes) {
  const std::size_t cell_bytes =
      fills_whole_tiles(board) ? tile_bytes(planes)
                               : 2 * page_bytes * planes * ceil_div(board.height, square_side);
  return static_cast<double>(tiles_over(board)) *
         static_cast<double>(cell_bytes + tile_notes_bytes);
}

void TileWriter::paste(const Pattern& cells, Blend blend) const {
  const std::vector<Tile*> tiles =
      blend == Blend::Erase ? grid.tiles_with_cells(cells.bounds()) : make_tiles_for(cells, grid);
  workers.for_each(tiles.size(), [&](std::size_t index, int) {
    Tile& tile = *tiles[index];
    Layer& layer = grid.front(tile);
    std::uint64_t patch_rows = 0;
    for_each_block_on(cells, tile, [&](const CellRect& part, CellPoint corner, const Block& block) {
      const std::uint64_t inside = bits_within(part, corner.x);
      for (std::int64_t y = part.y; y < part.bottom(); ++y) {
        write_word(
            layer.row(y), corner.x, block.rows[y - corner.y] & inside,
            [&](std::uint64_t old, std::uint64_t bits) { return blend_bits(old, bits, blend); });
        if (grid.planes() > 1 && (block.rows[y - corner.y] & inside) != 0)
          write_states(layer, grid.planes(), {corner.x, y}, block, y - corner.y, inside);
      }
      patch_rows |= strips_of(part, patch_side);
      tile.mark_edited(layer, part);
    });
    refresh_occupied(layer, patch_rows);
  });
  bursts.note_edits(tiles);
}

void TileWriter::clear(const CellRect& area) const {
  const std::vector<Tile*> tiles = grid.tiles_with_cells(area);
  workers.for_each(tiles.size(), [&](std::size_t index, int) {
    Tile& tile = *tiles[index];
    Layer& layer = grid.front(tile);
    const CellRect part = tile.area.intersected(area).translated(CellPoint{} - tile.area.corner());
    std::uint64_t patch_rows = 0;
    for (std::int64_t y = part.y; y < part.bottom(); ++y) {
      if (layer.occupied[y / patch_side] == 0) continue;
      patch_rows |= bit_run(y / patch_side, 1);
      for (std::int64_t x = part.x; x < part.right(); x += 64) {
        for (int plane = 0; plane < grid.planes(); ++plane)
          write_word(layer.row(y, plane), x, bits_within(part, x), without_bits);
      }
    }
    tile.mark_edited(layer, part);
    refresh_occupied(layer, patch_rows);
  });
  bursts.note_edits(tiles);
}

void TileWriter::fill(const Soup& soup, const Checkpoint& checkpoint) const {
  if (soup.density() <= 0) return;
  const auto fill_tile = [&](const CellRect& area, const Layer& layer) {
    for (std::int64_t column = area.x / 64; column * 64 < area.right(); ++column) {
      const std::uint64_t inside = bits_within(area, column * 64);
      for (std::int64_t y = 0; y < area.height; ++y) {
        write_word(layer.row(y), column * 64 - area.x, soup.word(column, area.y + y) & inside,
                   std::bit_or<>());
      }
    }
  };
  write_board(fill_tile, checkpoint);
}

void TileWriter::toggle(const Tiling& tiling, const Checkpoint& checkpoint) const {
  const auto toggle_tile = [&](const CellRect& area, const Layer& layer) {
    constexpr int row_words = row_bytes / 8;
    std::array<std::int64_t, row_words> small_x{};
    std::array<std::uint64_t, row_words> inside{};
    for (int word = 0; word < row_words; ++word) {
      const std::int64_t x = area.x - halo + 64 * word;
      small_x[word] = tiling.across().small_place(x);
      inside[word] = bits_within(area, x);
    }
    for (std::int64_t y = 0; y < area.height; ++y) {
      const std::uint64_t* const from = tiling.row(area.y + y);
      std::uint8_t* const row = layer.row(y);
      for (int word = 0; word < row_words; ++word) {
        const std::uint64_t cells = Tiling::word_at(from, small_x[word]);
        store_word(row + 8 * word, (load_word(row + 8 * word) ^ cells) & inside[word]);
      }
    }
  };
  write_board(toggle_tile, checkpoint);
}

void TileWriter::write_board(const Write& write, const Checkpoint& checkpoint) const {
  const CellRect& board = grid.extent();
  if (fills_whole_tiles(board.size())) {
    std::int64_t missing = tiles_over(board.size());
    grid.for_each_tile([&](const Tile&) { --missing; });
    grid.pool().reserve_dense(missing);
  }
  std::vector<Tile*> tiles;
  grid.for_each_piece(board, [&](const Piece& piece) {
    Tile& tile = *tiles.emplace_back(&grid.obtain(piece.tile_corner));
    grid.pool().touch(tile, strips_of(piece.cells, square_side));
  });
  const auto write_tile = [&](Tile& tile) {
    Layer& layer = grid.front(tile);
    write(tile.area, layer);
    // The system supplies pages on first use. Asking now keeps that out of the first burst.
    for (std::int64_t y = 0; y < tile.area.height; y += square_side) *grid.back(tile).row(y) = 0;
    tile.mark_edited(layer, tile.own_cells());
    refresh_occupied(layer, strips_of(tile.own_cells(), patch_side));
  };
  bursts.warm_up();
  bursts.note_edits(tiles);
  const std::size_t batch = std::size_t{24} * workers.threads();
  for (std::size_t first = 0; first < tiles.size(); first += batch) {
    checkpoint.throw_if_stopped(static_cast<double>(first) / static_cast<double>(tiles.size()));
    workers.for_each(std::min(batch, tiles.size() - first),
                     [&](std::size_t index, int) { write_tile(*tiles[first + index]); });
  }
}

}  // namespace petri::packed
