#include "engines/packed/tile_reading.h"

#include <algorithm>
#include <bit>

#include "base/cpu.h"
#include "engines/kernels/state_planes.h"
#include "life/parts.h"
#include "life/pattern_builder.h"
#include "life/pattern_size.h"

namespace petri::packed {
namespace {

// The cells of a layer's occupied patches.
CellRect patch_bounds(const Layer& layer) {
  CellRect patches;
  for (int row = 0; row < patches_per_side; ++row) {
    if (const std::uint64_t bits = layer.occupied[row] >> 1; bits != 0) {
      patches = patches.united(
          CellRect::spanning({std::countr_zero(bits), row}, {63 - std::countl_zero(bits), row}));
    }
  }
  return {patches.x * patch_side, patches.y * patch_side, patches.width * patch_side,
          patches.height * patch_side};
}

// Only the outermost patches can hold the outermost cells.
CellRect exact_bounds(const Layer& layer, const CellRect& rough) {
  const std::uint64_t sides = patch_columns(rough.x, 1) | patch_columns(rough.right() - 1, 1);
  CellRect bounds;
  for (std::int64_t top = rough.y; top < rough.bottom(); top += patch_side) {
    const bool outer_row = top == rough.y || top + patch_side == rough.bottom();
    std::uint64_t patches = layer.occupied[top / patch_side] & (outer_row ? UINT64_MAX : sides);
    for (; patches != 0; patches &= patches - 1) {
      const int patch = std::countr_zero(patches);
      std::uint64_t columns = 0;
      std::uint64_t rows = 0;
      for (int y = 0; y < patch_side; ++y) {
        const std::uint64_t cells = load_word(layer.row(top + y) + 2 * patch) & 0xFFFF;
        columns |= cells;
        rows |= static_cast<std::uint64_t>(cells != 0) << y;
      }
      const CellRect within =
          CellRect::spanning({std::countr_zero(columns), std::countr_zero(rows)},
                             {63 - std::countl_zero(columns), 63 - std::countl_zero(rows)});
      bounds = bounds.united(within.translated({patch * patch_side - halo, top}));
    }
  }
  return bounds;
}

// Adds the corners of the blocks, on the grid's own 64-cell lattice, where a tile has cells.
void list_blocks(const Tile& tile, const Layer& layer, const CellRect& area,
                 std::vector<CellPoint>& corners) {
  const CellRect part = tile.area.intersected(area);
  for (std::int64_t y = part.y & -Block::side; y < part.bottom(); y += Block::side) {
    for (std::int64_t x = part.x & -Block::side; x < part.right(); x += Block::side) {
      const CellRect cells = part.intersected({x, y, Block::side, Block::side});
      if (layer.has_cells_near(cells.translated(CellPoint{} - tile.area.corner()))) {
        corners.push_back({x, y});
      }
    }
  }
}

std::uint64_t count_plane(const Layer& layer, int plane) {
  std::uint64_t count = 0;
  for (int row = 0; row < patches_per_side; ++row) {
    if (layer.occupied[row] == 0) continue;
    count += count_bits({reinterpret_cast<const std::uint64_t*>(layer.row(row * patch_side, plane)),
                         patch_side * row_bytes / 8});
  }
  return count;
}

std::uint64_t population_of(Layer& layer) {
  if (!layer.population) layer.population = count_plane(layer, 0);
  return *layer.population;
}

// The cells in `area`, whose corner is that of the block.
Block read_block(const TileGrid& grid, const CellRect& area) {
  constexpr std::size_t plane_words = Block::side + 1;
  std::vector<std::uint64_t> words(grid.planes() * plane_words);
  const Planes planes{reinterpret_cast<std::uint8_t*>(words.data()), 8 * plane_words,
                      grid.planes()};
  for (int plane = 0; plane < planes.count; ++plane)
    grid.read(area, {planes.bytes + plane * planes.stride_bytes, sizeof words[0]}, plane);
  Block block;
  std::copy_n(words.begin(), Block::side, block.rows.begin());
  if (planes.count > 1) {
    block.states.resize(Block::side * Block::side);
    states_from_planes(planes, Block::side, block.states.data());
  }
  return block;
}

}  // namespace

std::uint64_t count_cells(TileGrid& grid, const Workers& workers) {
  const std::vector<Tile*> tiles = grid.tiles_with_cells(grid.extent());
  constexpr std::size_t tiles_worth_threads = 16;
  if (tiles.size() >= tiles_worth_threads) {
    workers.for_each(tiles.size(),
                     [&](std::size_t at, int) { population_of(grid.front(*tiles[at])); });
  }
  std::uint64_t count = 0;
  for (Tile* tile : tiles) count += population_of(grid.front(*tile));
  return count;
}

// The second plane has the cells in even states.
std::uint64_t count_odd_cells(TileGrid& grid, const Workers& workers) {
  std::uint64_t count = count_cells(grid, workers);
  if (grid.planes() > 1)
    grid.for_each_tile([&](const Tile& tile) { count -= count_plane(grid.front(tile), 1); });
  return count;
}

CellRect find_bounds(TileGrid& grid) {
  CellRect bounds;
  grid.for_each_tile([&](const Tile& tile) {
    const Layer& layer = grid.front(tile);
    if (!layer.has_cells || bounds.contains(tile.area)) return;
    const CellRect rough = patch_bounds(layer);
    if (bounds.contains(rough.translated(tile.area.corner()))) return;
    bounds = bounds.united(exact_bounds(layer, rough).translated(tile.area.corner()));
  });
  return bounds;
}

bool has_cells_beyond_extent(const TileGrid& grid) {
  bool found = false;
  grid.for_each_tile([&](const Tile& tile) {
    const Layer& layer = grid.front(tile);
    if (!layer.has_cells || grid.extent().contains(tile.area)) return;
    found |= !grid.extent().contains(
        exact_bounds(layer, patch_bounds(layer)).translated(tile.area.corner()));
  });
  return found;
}

std::vector<CellRect> parts_with_cells(const TileGrid& grid) {
  static_assert(Engine::part_side % tile_side == 0);
  std::vector<CellPoint> corners;
  grid.for_each_tile([&](const Tile& tile) {
    if (grid.front(tile).has_cells) corners.push_back(tile.area.corner());
  });
  return parts_holding(std::move(corners), grid.extent());
}

EngineLoad load_of(const TileGrid& grid) {
  EngineLoad load;
  grid.for_each_tile([&](const Tile& tile) {
    const double area = tile.area.size().area();
    load.cells += area;
    load.awake_cells +=
        std::min(area, static_cast<double>(count_bits(tile.changing())) * patch_side * patch_side);
  });
  if (grid.topology().is_bounded()) load.cells = grid.extent().size().area();
  return load;
}

Pattern copy_cells(TileGrid& grid, const CellRect& area, const Workers& workers) {
  std::vector<CellPoint> corners;
  for (const Tile* tile : grid.tiles_with_cells(area)) {
    list_blocks(*tile, grid.front(*tile), area, corners);
  }
  // A block that straddles tiles was listed by each.
  std::ranges::sort(corners, {}, [](CellPoint corner) { return std::pair(corner.y, corner.x); });
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  const double leaf_bytes = (grid.planes() > 1 ? 9.4 : 1.4) * sizeof(Block);
  require_memory(static_cast<double>(corners.size()) * leaf_bytes, "a copy of the cells",
                 "try a smaller area");

  std::vector<PlacedLeaf> leaves(corners.size());
  workers.for_each(corners.size(), [&](std::size_t index, int) {
    const CellRect square = CellRect::at(corners[index], {Block::side, Block::side});
    const CellRect wanted = square.intersected(area);
    Block block = read_block(
        grid, CellRect::spanning(square.corner(), {wanted.right() - 1, wanted.bottom() - 1}));
    if (wanted != square) block.crop(wanted.translated(CellPoint{} - square.corner()));
    leaves[index] = {square.corner(), PatternNode::leaf(std::move(block))};
  });
  return pattern_from_leaves(std::move(leaves));
}

double copy_bytes(const TileGrid& grid) {
  constexpr int patches_a_block = Block::side / patch_side;
  PatternSizeEstimate estimate;
  grid.for_each_tile([&](const Tile& tile) {
    const Layer& layer = grid.front(tile);
    if (!layer.has_cells) return;
    std::array<std::uint64_t, ceil_div(patches_per_side, patches_a_block)> blocks{};
    for (int row = 0; row < patches_per_side; ++row) {
      const std::uint64_t pairs = layer.occupied[row] >> 1 | layer.occupied[row] >> 2;
      blocks[row / patches_a_block] |= (pairs | pairs >> 2) & 0x1111111111111111U;
    }
    estimate.add_blocks(tile.area.corner(), static_cast<int>(count_bits(blocks)),
                        grid.planes() > 1);
  });
  return estimate.bytes();
}

}  // namespace petri::packed
