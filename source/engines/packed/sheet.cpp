#include "engines/packed/sheet.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace petri::packed {
namespace {

// A bit for each half of a row of a square, set if any cell there is.
std::uint64_t patch_pair(std::uint32_t cells) {
  return ((cells & 0xFFFF) != 0 ? 1 : 0) | (cells >> 16 != 0 ? 2 : 0);
}

std::uint32_t load_row(const std::uint8_t* bytes) {
  std::uint32_t cells = 0;
  std::memcpy(&cells, bytes, sizeof cells);
  return cells;
}

// Asks for the rows under a row of squares or blocks, whose bits are as in a PatchMask. A tile's
// cells have seldom stayed in the cache since the last burst, and lie too far apart to be foreseen.
void prefetch_rows(const Layer& layer, int planes, int top, std::uint64_t patches) {
  for (int plane = 0; plane < planes; ++plane) {
    for (int half = 0; half < 2; ++half) {
      if (static_cast<std::uint32_t>(patches >> 32 * half) == 0) continue;
      const std::uint8_t* const first = layer.row(top, plane) + 64 * half;
#pragma GCC unroll 32
      for (int y = 0; y < 32; ++y) __builtin_prefetch(first + y * row_bytes);
    }
  }
}

}  // namespace

CellRect Sheet::board() const {
  const CellPoint corner = tile_.area.corner() - CellPoint{halo, halo};
  return grid_.within_dead_edges(CellRect::at(corner, {side, side}))
      .translated(CellPoint{} - corner);
}

Sheet::Patches Sheet::own_patches() const {
  Patches patches{};
  for (int row = 0; row < patches_per_side; ++row) patches[1 + row] = squares_[row / 2] * 3;
  return patches;
}

Sheet::Patches Sheet::load() const {
  const Layer& front = grid_.front(tile_);
  const std::uint64_t foreign_columns = ~bit_run(1, tile_.area.width / patch_side);
  const std::int64_t own_rows = tile_.area.height / patch_side;
  Patches restless{};
  for (int row = 0; row <= squares_per_side; ++row) {
    const std::uint64_t near =
        (row > 0 ? squares_[row - 1] : 0) | (row < squares_per_side ? squares_[row] : 0);
    if (row + 1 < squares_per_side)
      prefetch_rows(front, grid_.planes(), 32 * row + halo, squares_[row] | squares_[row + 1]);
    if (near == 0) continue;
    const std::uint64_t blocks = near >> 1 | near << 1;
    std::uint64_t foreign = 0;
    for (std::uint64_t left = blocks; left != 0; left &= left - 1) {
      const int first_patch = std::countr_zero(left);
      if (load_block(first_patch / 2, row)) foreign |= bit_run(first_patch, 2);
    }
    for (const int own : {2 * row - 1, 2 * row}) {
      const bool is_inside = own >= 0 && own < own_rows;
      restless[1 + own] = is_inside ? foreign & foreign_columns : foreign;
      if (own >= 0 && own < patches_per_side) restless[1 + own] |= front.restless[own] & blocks * 3;
    }
  }
  return restless;
}

bool Sheet::load_block(int column_index, int row) const {
  const CellRect block{32 * column_index - halo, 32 * row - halo, 32, 32};
  const CellRect own = block.intersected(tile_.own_cells());
  const Layer& front = grid_.front(tile_);
  const bool has_cells = !own.empty() && front.has_cells_near(own);
  bool is_restless = false;
  for (int plane = 0; plane < grid_.planes(); ++plane) {
    std::uint32_t* const target = column(column_index).plane(plane) + 32 * row;
    const std::uint8_t* const source = front.row(own.y, plane) + 4 * column_index;
    if (has_cells && own == block) {
#pragma GCC unroll 32
      for (int y = 0; y < 32; ++y) target[y] = load_row(source + y * row_bytes);
      continue;
    }
    std::fill_n(target, 32, 0);
    if (own == block) continue;
    std::array<std::uint64_t, 33> rows{};
    for (std::int64_t y = 0; has_cells && y < own.height; ++y)
      rows[own.y - block.y + y] = load_row(source + y * row_bytes);
    is_restless = grid_.read(block.translated(tile_.area.corner()),
               {reinterpret_cast<std::uint8_t*>(rows.data()), sizeof rows[0]}, plane, &tile_);
    std::copy_n(rows.begin(), 32, target);
  }
  return is_restless;
}

void Sheet::store(const Restless* restless) const {
  Layer& back = grid_.back(tile_);
  const std::uint64_t own_columns = patch_columns(0, tile_.area.width);
  const std::uint64_t whole_columns = bit_run(1, tile_.area.width / patch_side);
  for (int row = 0; row < squares_per_side; ++row) {
    if (row + 1 < squares_per_side)
      prefetch_rows(back, grid_.planes(), 32 * (row + 1), squares_[row + 1]);
    if (squares_[row] == 0) continue;
    for (std::uint64_t left = squares_[row]; left != 0; left &= left - 1)
      store_square(std::countr_zero(left) / 2, row);
    const std::uint64_t patches = squares_[row] * 3 & own_columns;
    for (int own = 2 * row; own < 2 * row + 2 && own * patch_side < tile_.area.height; ++own) {
      const std::uint64_t found = restless != nullptr ? restless->patches[1 + own] : back.occupied[own];
      back.restless[own] = (back.restless[own] & ~patches) | (found & patches);
      back.has_quarters[own] &= ~patches;
      if (restless == nullptr) continue;
      // A patch that the tile's edge cuts may also be restless with the cells beyond.
      if (own < tile_.area.height / patch_side) back.has_quarters[own] |= found & patches & whole_columns;
      for (std::uint64_t left = found & patches; left != 0; left &= left - 1)
        back.quarters[own][std::countr_zero(left)] = restless->quarters[1 + own][std::countr_zero(left)];
    }
  }
}

void Sheet::store_square(int column_index, int row) const {
  Layer& back = grid_.back(tile_);
  const std::int64_t width = std::min<std::int64_t>(tile_.area.width - 32 * column_index, 32);
  const auto inside = static_cast<std::uint32_t>(bit_run(0, width));
  const int first_patch = 2 * column_index + 1;
  for (const int patch_row : {2 * row, 2 * row + 1}) {
    const int top = patch_row * patch_side;
    const std::int64_t rows = std::min<std::int64_t>(patch_side, tile_.area.height - top);
    std::uint64_t& occupied = back.occupied[patch_row];
    std::uint32_t differences = 0;
    std::uint32_t alive = 0;
    for (int plane = 0; plane < grid_.planes() && rows > 0; ++plane) {
      const std::uint32_t* const left = column(column_index).plane(plane) + halo + top;
      std::array<std::uint32_t, patch_side> cells;
      for (int y = 0; y < patch_side; ++y)
        cells[y] = (left[y] >> halo | left[column_rows + y] << halo) & inside;
      if (rows < patch_side) std::fill(cells.begin() + rows, cells.end(), 0);
      for (const std::uint32_t bits : cells) alive |= bits;
      if (alive == 0 && (occupied >> first_patch & 3) == 0) break;
      std::uint8_t* const target = back.row(top, plane) + 2 * first_patch;
#pragma GCC unroll 16
      for (int y = 0; y < patch_side; ++y) {
        differences |= load_row(target + y * row_bytes) ^ cells[y];
        std::memcpy(target + y * row_bytes, &cells[y], sizeof cells[y]);
      }
    }
    tile_.changed[patch_row] |= patch_pair(differences) << first_patch;
    occupied = (occupied & ~bit_run(first_patch, 2)) | patch_pair(alive) << first_patch;
  }
}

}  // namespace petri::packed
