#include "render/hue_field.h"

#include <algorithm>
#include <cmath>

namespace petri {
namespace {

// One direction of a grid of blocks. `period` is 0 unless the board repeats.
struct BlockAxis {
  std::int64_t corner;
  int count;
  int shrink;
  std::int64_t period;

  // Unsigned, so that it may pass the end of the coordinates.
  std::uint64_t middle_of(int block) const {
    return static_cast<std::uint64_t>(corner) + (static_cast<std::uint64_t>(block) << shrink) +
           (std::uint64_t{1} << shrink >> 1);
  }

  // `count` if the cell is in none.
  int block_of(std::uint64_t cell) const {
    std::uint64_t offset = cell - static_cast<std::uint64_t>(corner);
    if (period > 0) offset = floor_mod(static_cast<std::int64_t>(offset), period);
    return static_cast<int>(std::min<std::uint64_t>(offset >> shrink, count));
  }

  std::vector<int> blocks_in(const BlockAxis& other) const {
    std::vector<int> found(count);
    for (int block = 0; block < count; ++block) found[block] = other.block_of(middle_of(block));
    return found;
  }

  // Two even waves, in steps of hue.
  std::vector<std::uint8_t> waves(double patch_cells) const {
    std::vector<std::uint8_t> hues(count);
    for (int block = 0; block < count; ++block) {
      auto cell = static_cast<std::int64_t>(middle_of(block));
      if (period > 0) cell = shortest_way(cell, period);
      const double patches = static_cast<double>(cell) / patch_cells;
      hues[block] = static_cast<std::uint8_t>(
          std::lround(75 * std::cos(patches) + 35 * std::cos(2.3 * patches)));
    }
    return hues;
  }
};

BlockAxis columns_of(const Viewport& blocks, CellSize period) {
  return {blocks.corner.x, blocks.width, blocks.shrink, period.width};
}

BlockAxis rows_in(const Viewport& blocks, CellSize period) {
  return {blocks.corner.y, blocks.height, blocks.shrink, period.height};
}

}  // namespace

HueField::HueField(const Viewport& blocks)
    : blocks_(blocks),
      stride_((ceil_div(blocks.width, margin) + 2) * margin),
      bytes_(2 * stride_ * blocks.height) {}

void HueField::lay_ground(double patch_cells, CellSize period) {
  const std::vector<std::uint8_t> across = columns_of(blocks_, period).waves(patch_cells);
  const std::vector<std::uint8_t> down = rows_in(blocks_, period).waves(patch_cells);
  for (int y = 0; y < blocks_.height; ++y) {
    std::ranges::transform(across, row(y).hues, [more = down[y]](std::uint8_t hue) {
      return static_cast<std::uint8_t>(hue + more);
    });
  }
}

void HueField::take_from(HueField& other, CellSize period) {
  const Viewport& known = other.blocks_;
  const std::vector<int> columns = columns_of(blocks_, period).blocks_in(columns_of(known, period));
  const std::vector<int> rows = rows_in(blocks_, period).blocks_in(rows_in(known, period));
  // Columns that follow each other in both, as all do in a pan, are copied at once.
  for (int x = 0, length = 1; x < blocks_.width; x += length) {
    length = 1;
    if (columns[x] == known.width) continue;
    while (x + length < blocks_.width && columns[x + length] == columns[x] + length &&
           columns[x + length] < known.width)
      ++length;
    for (int y = 0; y < blocks_.height; ++y) {
      if (rows[y] == known.height) continue;
      const HueRow from = other.row(rows[y]) + columns[x];
      std::copy_n(from.hues, length, row(y).hues + x);
      std::copy_n(from.weights, length, row(y).weights + x);
    }
  }
}

// The cells may lie in any lap of a torus, so they are sampled where they are and then placed.
void HueField::dye(const Pattern& cells, std::uint8_t hue, CellSize period) {
  const bool wraps = period.width > 0 && period.height > 0;
  const CellRect bounds = cells.bounds();
  const bool is_small = std::max(bounds.width, bounds.height) >> blocks_.shrink < 1024;
  const CellRect area = wraps && is_small ? bounds : bounds.intersected(blocks_.cells());
  if (area.empty()) return;
  const Viewport over = viewport_on_grid(area, blocks_.corner, blocks_.shrink);
  std::vector<std::uint8_t> shades(over.texel_count());
  sample(cells, over, shades);

  const std::vector<int> columns = columns_of(over, period).blocks_in(columns_of(blocks_, period));
  const std::vector<int> rows = rows_in(over, period).blocks_in(rows_in(blocks_, period));
  const std::uint8_t* shade = shades.data();
  for (const int y : rows) {
    for (const int x : columns) {
      if (*shade++ == 0 || x == blocks_.width || y == blocks_.height) continue;
      row(y).hues[x] = hue;
      row(y).weights[x] = 255;
    }
  }
}

}  // namespace petri
