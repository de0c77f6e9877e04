#include "engines/packed/tile_sampling.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "engines/kernels/state_planes.h"
#include "engines/packed/kernels.h"

namespace petri::packed {
namespace {

constexpr int patch_shrink = 4;

// Up to a patch a texel, no texel straddles two tiles.
class CloseSampler {
 public:
  CloseSampler(const Viewport& viewport, int planes, std::span<std::uint8_t> texels)
      : viewport_(viewport), planes_(planes), texels_(texels) {
    for (int count = 0; count <= 1 << 2 * viewport.shrink; ++count) {
      shades_[count] = density_shade(count, viewport.shrink);
    }
  }

  void add(const Tile& tile, const Layer& layer) const {
    const int shrink = viewport_.shrink;
    const CellRect seen = tile.area.intersected(viewport_.cells());
    const CellRect part = seen.translated(CellPoint{} - tile.area.corner());
    const CellPoint first = viewport_.texel_of(seen.corner());
    const std::int64_t count = ceil_div(part.width, 1 << shrink);
    std::uint8_t* out = &texels_[first.y * viewport_.width + first.x];
    for (std::int64_t y = part.y; y < part.bottom(); y += 1 << shrink, out += viewport_.width) {
      if (layer.occupied[y / patch_side] == 0) continue;
      std::array<std::uint8_t, 8 * row_bytes> line;
      make_line(layer.row(y & -(1 << shrink)), line.data());
      std::copy_n(&line[(halo + part.x) >> shrink], count, out);
    }
  }

 private:
  // The texels over a whole stored row.
  void make_line(std::uint8_t* row, std::uint8_t* line) const {
    const int side = 1 << viewport_.shrink;
    if (side == 1) {
      states_from_planes({row, plane_bytes, planes_}, row_bytes / 8, line);
    } else if (side == patch_side) {
      const ByteCounts counts = count_by_byte(row, side, 0xFF);
      for (int at = 0; at < row_bytes; at += 2) line[at / 2] = shades_[counts[at] + counts[at + 1]];
    } else {
      const int per_byte = 8 / side;
      for (int field = 0; field < per_byte; ++field) {
        const ByteCounts counts = count_by_byte(row, side, bit_run(field * side, side));
        for (int at = 0; at < row_bytes; ++at) line[at * per_byte + field] = shades_[counts[at]];
      }
    }
  }

  Viewport viewport_;
  int planes_;
  std::span<std::uint8_t> texels_;
  std::array<std::uint8_t, patch_side * patch_side + 1> shades_{};
};

void count_squares(Layer& layer) {
  if (!layer.square_populations.empty()) return;
  layer.square_populations.assign(squares_per_side * squares_per_side, 0);
  for (int row = 0; row < patches_per_side; ++row) {
    if (layer.occupied[row] == 0) continue;
    const ByteCounts counts = count_by_byte(layer.row(row * patch_side), patch_side, 0xFF);
    for (int column = 0; column < squares_per_side; ++column) {
      const std::uint8_t* const bytes = &counts[(halo + column * square_side) / 8];
      layer.square_populations[row / 2 * squares_per_side + column] +=
          bytes[0] + bytes[1] + bytes[2] + bytes[3];
    }
  }
  // This saves reading the cells a second time for the same frame.
  layer.population = std::reduce(layer.square_populations.begin(), layer.square_populations.end(),
                                 std::uint64_t{0});
}

// From a square a texel outward, no square straddles two texels.
void sample_from_afar(TileGrid& grid, const std::vector<Tile*>& tiles, const Viewport& viewport,
                      std::span<std::uint8_t> texels, const Workers& workers) {
  workers.for_each(tiles.size(),
                   [&](std::size_t at, int) { count_squares(grid.front(*tiles[at])); });
  const CellRect in_view = viewport.cells();
  std::vector<float> counts(viewport.texel_count());
  for (Tile* tile : tiles) {
    const Layer& layer = grid.front(*tile);
    const CellRect seen = tile->area.intersected(in_view);
    for (std::int64_t y = seen.y; y < seen.bottom(); y = (y | (square_side - 1)) + 1) {
      const std::int64_t row = (y - tile->area.y) / square_side;
      if ((layer.occupied[2 * row] | layer.occupied[2 * row + 1]) == 0) continue;
      for (std::int64_t x = seen.x; x < seen.right(); x = (x | (square_side - 1)) + 1) {
        const CellPoint texel = viewport.texel_of({x, y});
        counts[texel.y * viewport.width + texel.x] +=
            layer.square_populations[row * squares_per_side + (x - tile->area.x) / square_side];
      }
    }
  }
  shade_counts(counts, viewport.shrink, texels);
}

}  // namespace

void sample_tiles(TileGrid& grid, const Viewport& viewport, std::span<std::uint8_t> texels,
                  const Workers& workers) {
  const std::vector<Tile*> tiles = grid.tiles_with_cells(viewport.cells());
  if (viewport.shrink > patch_shrink)
    return sample_from_afar(grid, tiles, viewport, texels, workers);
  std::fill_n(texels.begin(), viewport.texel_count(), 0);
  const CloseSampler sampler(viewport, grid.planes(), texels);
  workers.for_each(tiles.size(),
                   [&](std::size_t at, int) { sampler.add(*tiles[at], grid.front(*tiles[at])); });
}

bool sample_changing_patches(TileGrid& grid, const Viewport& viewport,
                             std::span<std::uint8_t> texels) {
  if (viewport.shrink < patch_shrink - 1) return false;
  const int side = 1 << std::min(viewport.shrink, patch_shrink);
  const CellRect in_view = viewport.cells();
  std::vector<float> cells(viewport.texel_count());
  for (const Tile* tile : grid.tiles_with_cells(in_view)) {
    const PatchMask changing = tile->changing();
    for (int row = 0; row < patches_per_side; ++row) {
      for (std::uint64_t bits = changing[row] >> 1; bits != 0; bits &= bits - 1) {
        const CellPoint corner =
            tile->area.corner() + CellPoint{std::countr_zero(bits) * patch_side, row * patch_side};
        const CellRect seen = CellRect::at(corner, {patch_side, patch_side}).intersected(in_view);
        for (std::int64_t y = seen.y; y < seen.bottom(); y += side) {
          for (std::int64_t x = seen.x; x < seen.right(); x += side) {
            const CellPoint texel = viewport.texel_of({x, y});
            cells[texel.y * viewport.width + texel.x] += static_cast<float>(side * side);
          }
        }
      }
    }
  }
  shade_counts(cells, viewport.shrink, texels);
  return true;
}

}  // namespace petri::packed
