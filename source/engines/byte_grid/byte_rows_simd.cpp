#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "engines/byte_grid/byte_rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/byte_grid/byte_rows_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<std::uint8_t, max_vector_bytes> bytes;
constexpr int lanes = hn::MaxLanes(bytes);

// A bit for each of 64 cells that is not 0.
HWY_INLINE std::uint64_t occupied_bits(const std::uint8_t* cells, std::uint8_t mask = 255) {
  std::uint64_t bits = 0;
  for (int x = 0; x < Block::side; x += lanes) {
    std::uint64_t part = 0;
    hn::StoreMaskBits(
        bytes, hn::Ne(hn::And(hn::LoadU(bytes, cells + x), hn::Set(bytes, mask)), hn::Zero(bytes)),
        reinterpret_cast<std::uint8_t*>(&part));
    bits |= part << x;
  }
  return bits;
}

Block read_block(ByteRows cells, const CellRect& keep, bool with_states) {
  Block block;
  const std::uint64_t columns = bit_run(keep.x, keep.width);
  for (std::int64_t y = keep.y; y < keep.bottom(); ++y) {
    block.rows[y] = occupied_bits(cells.row(y)) & columns;
    if (!with_states || block.rows[y] == 0) continue;
    block.states.resize(Block::side * Block::side);
    std::memcpy(&block.states[y * Block::side], cells.row(y), Block::side);
  }
  return block;
}

std::uint64_t count_rows(ByteRows cells, CellSize size, std::uint8_t mask) {
  std::uint64_t count = 0;
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; x += Block::side) {
      count +=
          __builtin_popcountll(occupied_bits(cells.row(y) + x, mask) &
                               bit_run(0, std::min<std::int64_t>(Block::side, size.width - x)));
    }
  }
  return count;
}

std::int64_t blend_block(ByteRows cells, const Block& block, Blend blend) {
  std::int64_t change = 0;
  for (int y = 0; y < Block::side; ++y) {
    if (block.rows[y] == 0) continue;
    std::uint8_t* const row = cells.row(y);
    const std::uint64_t before = occupied_bits(row);
    const std::uint64_t after = blend_bits(before, block.rows[y], blend);
    change += __builtin_popcountll(after) - __builtin_popcountll(before);
    for (int x = 0; x < Block::side; x += lanes) {
      const auto mask = [x](std::uint64_t bits) HWY_ATTR {
        bits >>= x;
        return hn::LoadMaskBits(bytes, reinterpret_cast<const std::uint8_t*>(&bits));
      };
      const auto states = block.states.empty()
                              ? hn::Set(bytes, 1)
                              : hn::LoadU(bytes, &block.states[y * Block::side + x]);
      const auto merged = hn::IfThenElse(mask(block.rows[y]), states, hn::LoadU(bytes, row + x));
      hn::StoreU(hn::IfThenElseZero(mask(after), merged), bytes, row + x);
    }
  }
  return change;
}

ByteChange replace_rows(ByteRows cells, const CellRect& area, ByteRows fresh) {
  const auto zero = hn::Zero(bytes);
  const std::int64_t height = area.height;
  ByteChange change;
  for (std::int64_t x = area.x / lanes * lanes; x < area.right(); x += lanes) {
    const auto is_inside =
        hn::AndNot(hn::FirstN(bytes, std::max<std::int64_t>(area.x - x, 0)),
                   hn::FirstN(bytes, std::min<std::int64_t>(area.right() - x, lanes)));
    const ByteRows to = cells.from({x, area.y});
    const ByteRows from = fresh.from({x - area.x, 0});
    std::uint64_t columns = 0;
    std::int64_t rows_above = 0;
    std::int64_t last_row = 0;
    std::int64_t population = 0;
    for (std::int64_t y = 0; y < height; ++y) {
      const auto before = hn::Load(bytes, to.row(y));
      const auto after = hn::IfThenElse(is_inside, hn::LoadU(bytes, from.row(y)), before);
      hn::Store(after, bytes, to.row(y));
      population += static_cast<std::int64_t>(hn::CountTrue(bytes, hn::Eq(before, zero))) -
                    static_cast<std::int64_t>(hn::CountTrue(bytes, hn::Eq(after, zero)));
      std::uint64_t bits = 0;
      hn::StoreMaskBits(bytes, hn::Ne(before, after), reinterpret_cast<std::uint8_t*>(&bits));
      columns |= bits;
      rows_above += columns == 0 ? 1 : 0;
      last_row = std::max(last_row, bits != 0 ? y : 0);
    }
    if (columns == 0) continue;
    change.population += population;
    change.bounds = change.bounds.united(
        CellRect::spanning({x + std::countr_zero(columns), area.y + rows_above},
                           {x + 63 - std::countl_zero(columns), area.y + last_row}));
  }
  return change;
}

// Zoomed out, cells are counted in squares of up to 8x8, whose counts fit in a byte, and in strips
// narrow enough for those counts to stay in the first-level cache.
constexpr int max_square_level = 3;
constexpr int strip_width = 4096;
using StripCounts = std::array<std::uint8_t, strip_width + 2 * max_vector_bytes>;

// Counts one row of squares of 2^level cells a side. Returns how many there are.
int count_squares(ByteRows cells, int width, int height, int level, StripCounts& counts) {
  for (int x = 0; x < width; x += lanes) {
    auto sum = hn::Zero(bytes);
    for (int y = 0; y < height; ++y) {
      sum = hn::Add(sum, hn::Min(hn::LoadU(bytes, cells.row(y) + x), hn::Set(bytes, 1)));
    }
    hn::StoreU(sum, bytes, &counts[x]);
  }
  for (int halving = 0; halving < level; ++halving) {
    counts[width] = 0;
    width = (width + 1) / 2;
    for (int x = 0; x < width; x += lanes) {
      auto even = hn::Zero(bytes);
      auto odd = hn::Zero(bytes);
      hn::LoadInterleaved2(bytes, &counts[2 * x], even, odd);
      hn::StoreU(hn::Add(even, odd), bytes, &counts[x]);
    }
  }
  return width;
}

// density_shade, in place.
void shade_squares(StripCounts& counts, int squares, int shrink) {
  constexpr hn::CappedTag<std::int16_t, max_vector_bytes> wide;
  constexpr hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  for (int x = 0; x < squares; x += hn::Lanes(wide)) {
    const auto count = hn::PromoteTo(wide, hn::LoadU(narrow, &counts[x]));
    const auto share = hn::ShiftRightSame(hn::Mul(count, hn::Set(wide, 254)), 2 * shrink);
    const auto shade = hn::Add(share, hn::Min(count, hn::Set(wide, 1)));
    hn::StoreU(hn::DemoteTo(narrow, shade), narrow, &counts[x]);
  }
}

// One row of texels that are a square each.
void shade_small_texels(ByteRows cells, CellSize size, int shrink, StripCounts& counts,
                        std::uint8_t* texels) {
  for (std::int64_t x = 0; x < size.width; x += strip_width) {
    const int width = std::min<std::int64_t>(strip_width, size.width - x);
    const int squares = count_squares(cells.from({x, 0}), width, size.height, shrink, counts);
    shade_squares(counts, squares, shrink);
    std::memcpy(texels + (x >> shrink), counts.data(), squares);
  }
}

// One row of texels that are many squares each.
void shade_large_texels(ByteRows cells, CellSize size, int shrink, StripCounts& counts,
                        std::uint8_t* texels) {
  constexpr int side = 1 << max_square_level;
  std::vector<std::uint64_t> totals(((size.width - 1) >> shrink) + 1);
  for (std::int64_t y = 0; y < size.height; y += side) {
    const int height = std::min<std::int64_t>(side, size.height - y);
    for (std::int64_t x = 0; x < size.width; x += strip_width) {
      const int width = std::min<std::int64_t>(strip_width, size.width - x);
      const int squares =
          count_squares(cells.from({x, y}), width, height, max_square_level, counts);
      for (int at = 0; at < squares; ++at) totals[(x + at * side) >> shrink] += counts[at];
    }
  }
  for (const std::uint64_t total : totals) {
    *texels++ = total == 0 ? 0 : 1 + ((254 * total >> shrink) >> shrink);
  }
}

void sample_rows(ByteRows cells, CellSize size, int shrink, ByteRows texels) {
  StripCounts counts{};
  const std::int64_t side = std::int64_t{1} << shrink;
  for (std::int64_t y = 0; y < size.height; y += side) {
    const CellSize band{size.width, std::min(side, size.height - y)};
    if (shrink == 0) {
      std::memcpy(texels.row(y), cells.row(y), size.width);
    } else if (shrink <= max_square_level) {
      shade_small_texels(cells.from({0, y}), band, shrink, counts, texels.row(y >> shrink));
    } else {
      shade_large_texels(cells.from({0, y}), band, shrink, counts, texels.row(y >> shrink));
    }
  }
}

}  // namespace
}  // namespace petri::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri {

HWY_EXPORT(read_block);
HWY_EXPORT(count_rows);
HWY_EXPORT(blend_block);
HWY_EXPORT(replace_rows);
HWY_EXPORT(sample_rows);

Block read_byte_block(ByteRows cells, const CellRect& keep, bool with_states) {
  return HWY_DYNAMIC_DISPATCH(read_block)(cells, keep, with_states);
}

CellRect byte_block_bounds(ByteRows cells, const CellRect& keep) {
  const Block block = read_byte_block(cells, keep, false);
  std::uint64_t columns = 0;
  std::uint64_t rows = 0;
  for (std::int64_t y = keep.y; y < keep.bottom(); ++y) {
    columns |= block.rows[y];
    rows |= static_cast<std::uint64_t>(block.rows[y] != 0) << y;
  }
  if (rows == 0) return {};
  return CellRect::spanning({std::countr_zero(columns), std::countr_zero(rows)},
                            {63 - std::countl_zero(columns), 63 - std::countl_zero(rows)});
}

std::uint64_t count_byte_rows(ByteRows cells, CellSize size, std::uint8_t mask) {
  return HWY_DYNAMIC_DISPATCH(count_rows)(cells, size, mask);
}

std::int64_t blend_byte_block(ByteRows cells, const Block& block, Blend blend) {
  return HWY_DYNAMIC_DISPATCH(blend_block)(cells, block, blend);
}

ByteChange replace_byte_rows(ByteRows cells, const CellRect& area, ByteRows fresh) {
  return HWY_DYNAMIC_DISPATCH(replace_rows)(cells, area, fresh);
}

void sample_byte_rows(ByteRows cells, const CellRect& area, const Viewport& viewport,
                      std::span<std::uint8_t> texels) {
  const ByteRows out =
      ByteRows{texels.data(), viewport.width}.from(viewport.texel_of(area.corner()));
  HWY_DYNAMIC_DISPATCH(sample_rows)(cells, area.size(), viewport.shrink, out);
}

}  // namespace petri
#endif
