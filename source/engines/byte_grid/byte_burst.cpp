#include "engines/byte_grid/byte_burst.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace petri {
namespace {

bool uses_bit_planes(const ByteRule& rule) {
  return rule.kernel != ByteRule::Kernel::AnySquare;
}

// Parts of at most `most` and a multiple of `multiple`, as even as may be.
std::int64_t even_part(std::int64_t whole, std::int64_t most, std::int64_t multiple) {
  return ceil_div(ceil_div(whole, multiple), ceil_div(whole, most / multiple * multiple)) *
         multiple;
}

}  // namespace

int ByteBurst::longest(const ByteRule& rule, const Topology& topology) {
  using enum ByteRule::Kernel;
  const CellSize size = topology.size;
  if (rule.kernel > AnySquare || rule.has_history || rule.kernel == Conway ||
      (rule.kernel == Moore && rule.states == 2))
    return 1;
  if (!topology.is_plain_torus() && topology.edges != Edges::Dead) return 1;
  if (size.width < 2 * max_vector_bytes || size.height < 128) return 1;
  constexpr double cached_cells = 1 << 20;
  if (!uses_bit_planes(rule)) return size.area() > cached_cells ? 16 : 1;
  return rule.states == 2 ? margin : 16;
}

ByteBurst::ByteBurst(const ByteRule& first, const ByteRule& second, int generations,
                     const Topology& topology, int threads)
    : rules_{&first, &second},
      generations_(generations),
      board_(topology.size),
      wraps_(topology.edges != Edges::Dead) {
  const int planes = uses_bit_planes(first) ? 1 + state_planes_for(first.states) : 2;
  const int bands = uses_bit_planes(first) ? bit_plane_bands : 1;
  window_.width =
      even_part(board_.width, widest_row / (planes > 3 ? 2 : 1) - 2 * margin, max_vector_bytes);
  columns_ = ceil_div(board_.width, window_.width);

  // The alive plane moves up as it goes, and a few rows are spare for reading past the ends.
  const std::int64_t scratch_rows = scratch_bytes / (window_.width + 2 * margin) - generations - 4;
  const std::int64_t fitting = scratch_rows / planes - 2 * generations;
  const std::int64_t shared = ceil_div(board_.height, bands * ceil_div(threads, columns_));
  const std::int64_t band_rows = std::min(fitting, std::max<std::int64_t>(shared, 2 * generations));
  window_.height = even_part(board_.height, bands * band_rows, bands);
}

std::uint64_t ByteBurst::step(std::int64_t window, ByteRows from, ByteRows to,
                              std::uint8_t* scratch) const {
  const CellPoint corner{window % columns_ * window_.width, window / columns_ * window_.height};
  const CellRect cells = CellRect::at(corner, window_).intersected(CellRect::at({}, board_));
  return uses_bit_planes(rule_after(0)) ? step_in_bit_planes(*this, cells, from, to, scratch)
                                        : step_in_bytes(cells, from, to, scratch);
}

const std::uint8_t* ByteBurst::row_from(ByteRows cells, CellPoint start, std::int64_t length,
                                        std::uint8_t* spare) const {
  const std::uint8_t* const row = cells.row(floor_mod(start.y, board_.height));
  cells.prefetch({start.x, floor_mod(start.y + 2, board_.height)}, length + max_vector_bytes);
  if (has_row(start.y) && start.x >= 0 && start.x + length <= board_.width) return row + start.x;
  for (std::int64_t done = 0; done < length;) {
    const std::int64_t x = floor_mod(start.x + done, board_.width);
    const std::int64_t count = std::min(length - done, board_.width - x);
    if (has_row(start.y) && has_column(start.x + done)) {
      std::memcpy(spare + done, row + x, count);
    } else {
      std::memset(spare + done, 0, count);
    }
    done += count;
  }
  return spare;
}

// Past each end of a row lies the next row, whose noise never gets through the halo.
std::uint64_t ByteBurst::step_in_bytes(const CellRect& cells, ByteRows from, ByteRows to,
                                       std::uint8_t* scratch) const {
  const CellRect window{cells.x - margin, cells.y - generations_,
                        in_whole_vectors(cells.width) + 2 * margin,
                        cells.height + 2 * generations_};
  ByteRows now{scratch + window.width, window.width};
  ByteRows next = now.from({0, window.height + 1});
  for (std::int64_t y = 0; y < window.height; ++y) {
    const std::uint8_t* const row =
        row_from(from, {window.x, window.y + y}, window.width, now.row(y));
    if (row != now.row(y)) std::memcpy(now.row(y), row, window.width);
  }

  for (int top = 1; top <= generations_; ++top, std::swap(now, next)) {
    const std::int64_t bottom = window.height - top;
    step_byte_rows(rule_after(top - 1), now.from({0, top}), next.from({0, top}),
                   {window.width, bottom - top});
    if (wraps_) continue;
    // What was born just outside the board must go.
    for (const std::int64_t y : {-1 - window.y, board_.height - window.y}) {
      if (y >= top && y < bottom) std::memset(next.row(y), 0, window.width);
    }
    for (const std::int64_t x : {-1 - window.x, board_.width - window.x}) {
      for (std::int64_t y = top; y < bottom && x >= 0 && x < window.width; ++y) next.row(y)[x] = 0;
    }
  }

  const ByteRows result = now.from({margin, generations_});
  for (std::int64_t y = 0; y < cells.height; ++y) {
    if (y + 4 < cells.height) to.prefetch({cells.x, cells.y + y + 4}, cells.width);
    std::memcpy(to.row(cells.y + y) + cells.x, result.row(y), cells.width);
  }
  return count_byte_rows(result, cells.size());
}

}  // namespace petri
