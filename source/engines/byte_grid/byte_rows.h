#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "life/block.h"
#include "life/viewport.h"

namespace petri {

// No vector is wider than this. Kernels take rows in whole vectors, so this many bytes after the
// end of each row must be readable.
inline constexpr int max_vector_bytes = 64;

// Room for so many cells that keeps what follows it aligned.
constexpr std::int64_t in_whole_vectors(std::int64_t cells) {
  return ceil_div(cells, max_vector_bytes) * max_vector_bytes;
}

// A view of cells that are stored a byte each, row by row.
struct ByteRows {
  std::uint8_t* origin = nullptr;
  std::int64_t stride = 0;

  std::uint8_t* row(std::int64_t y) const { return origin + y * stride; }
  ByteRows from(CellPoint corner) const { return {row(corner.y) + corner.x, stride}; }
};

// The cells within `keep`, which lies inside the 64x64 square at the origin of `cells`.
Block read_byte_block(ByteRows cells, const CellRect& keep, bool with_states);

// The bounds of the same cells.
CellRect byte_block_bounds(ByteRows cells, const CellRect& keep);

// The cells that have any of the bits of `mask`.
std::uint64_t count_byte_rows(ByteRows cells, CellSize size, std::uint8_t mask = 255);

// Touches only the rows in which `block` has cells. Returns the change in population.
std::int64_t blend_byte_block(ByteRows cells, const Block& block, Blend blend);

struct ByteChange {
  CellRect bounds;  // Of the cells that differ.
  std::int64_t population = 0;
};

// Overwrites `area` of `cells`, whose rows start on a vector. The origin of `fresh` is the area's
// corner, and a vector before each of its rows must be readable too.
ByteChange replace_byte_rows(ByteRows cells, const CellRect& area, ByteRows fresh);

// Writes the texels that `area` covers. It is in view, starts at the corner of a texel and holds
// all the cells of those texels. The origin of `cells` is its corner.
void sample_byte_rows(ByteRows cells, const CellRect& area, const Viewport& viewport,
                      std::span<std::uint8_t> texels);

}  // namespace petri
