#include "engines/byte_grid/byte_board.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engines/limits.h"
#include "life/pattern_builder.h"
#include "life/pattern_size.h"

namespace petri {
namespace {

// The rows, in a multiple of `multiple`, that make up about `cells` cells.
std::int64_t rows_holding(std::int64_t cells, std::int64_t width, std::int64_t multiple) {
  return ceil_div(cells, (width + max_vector_bytes) * multiple) * multiple;
}

constexpr std::int64_t byte_band_cells = 1 << 16;

}  // namespace

ByteBoard::ByteBoard(EngineSetup setup)
    : SlicedEngine(std::move(setup)), board_(topology().rect()) {
  require_room(ByteGrid::memory_bytes(board_.size(), rule().reach()), 0,
               fmt::format("a {}x{} board at a byte a cell", board_.width, board_.height),
               "try a smaller size");
  grid_ = ByteGrid(topology(), rule().reach());
  if (const auto& plan = byte_rule().range_plan)
    activity_.emplace(*plan, topology(), workers().threads());
}

SlicedEngine::Slice ByteBoard::step_slice() {
  if (std::exchange(ghosts_are_stale_, false)) grid_.refresh_ghosts();
  const Slice slice = activity_ ? step_bands(*activity_) : step_rows();
  if (slice.fraction_done < 1) return slice;
  grid_.swap();
  if (activity_) activity_->end_generation();
  population_ = next_population_;
  discard_next();
  return slice;
}

void ByteBoard::discard_next() {
  next_parts_ = 0;
  next_population_ = 0;
}

SlicedEngine::Slice ByteBoard::step_rows() {
  const ByteRule& rule = byte_rule();
  const std::int64_t band_rows = rows_holding(byte_band_cells, board_.width, 8);
  const std::int64_t rows =
      std::min(board_.height - next_parts_,
               rows_holding(slice_cells(), board_.width, band_rows * workers().threads()));
  const std::int64_t cells = rows * (board_.width + max_vector_bytes);
  // Each generation starts where the last one ended, with the rows that are still in the cache.
  // Several threads do better to keep to the same rows.
  const bool upward = generation().is_odd() && setup().workers.threads() == 1;
  const auto step_band = [&](std::int64_t band) -> std::int64_t {
    const std::int64_t done = next_parts_ + band * band_rows;
    const CellSize size{board_.width, std::min(band_rows, board_.height - done)};
    const CellPoint corner{0, upward ? board_.height - done - size.height : done};
    const std::uint64_t population = step_byte_rows(
        rule, grid_.current().from(corner), grid_.next().from(corner), size, corner.y % 2 != 0);
    grid_.finish_rows(corner.y, size.height);
    return population;
  };
  next_population_ += sum_over(ceil_div(rows, band_rows), cells, std::cref(step_band));
  next_parts_ += rows;
  return {cells, static_cast<double>(next_parts_) / board_.height};
}

SlicedEngine::Slice ByteBoard::step_bands(RangeActivity& activity) {
  const std::int64_t first = next_parts_;
  std::int64_t end = first;
  std::int64_t cells = 0;
  while (end < activity.band_count() &&
         (cells < slice_cells() || (end - first) % workers().threads() != 0))
    cells += activity.band_work(end++);
  next_population_ += sum_over(end - first, cells, [&](std::int64_t at) {
    return activity.step_band(byte_rule(), grid_, first + at);
  });
  next_parts_ = end;
  return {cells, static_cast<double>(end) / static_cast<double>(activity.band_count())};
}

void ByteBoard::sample(const Viewport& viewport, std::span<std::uint8_t> texels) {
  const CellRect seen = viewport.cells().intersected(board_);
  if (seen != viewport.cells() || seen.empty() || viewport.shrink > 0) {
    std::fill_n(texels.begin(), viewport.texel_count(), 0);
  }
  if (seen.empty()) return;
  const std::int64_t texel_side = std::int64_t{1} << std::min(viewport.shrink, 31);
  const std::int64_t band_rows = rows_holding(byte_band_cells, seen.width, texel_side);
  sum_over(ceil_div(seen.height, band_rows), seen.width * seen.height, [&](std::int64_t band) {
    const CellRect area =
        seen.intersected({seen.x, seen.y + band * band_rows, seen.width, band_rows});
    sample_byte_rows(cells_from(area.corner()), area, viewport, texels);
    return 0;
  });
}

Pattern ByteBoard::copy(const CellRect& area) {
  const CellRect inside = area.intersected(board_);
  if (inside.empty() || population_ == 0) return {};
  const bool with_states = rule().states() > 2;
  const double squares = squares_under(inside).size().area();
  const double leaf_bytes = 1.4 * sizeof(Block) + (with_states ? sizeof(Block) * 8 : 0);
  require_memory(std::min<double>(squares, population_) * leaf_bytes, "a copy of these cells",
                 "try a smaller area");
  std::vector<PlacedLeaf> leaves(static_cast<std::size_t>(squares));
  sum_over_squares(inside, [&](const Square& square) {
    Block block = read_byte_block(cells_from(square.corner), square.part, with_states);
    leaves[square.index] = {square.corner, PatternNode::leaf(std::move(block))};
    return 0;
  });
  return pattern_from_leaves(std::move(leaves));
}

std::vector<CellRect> ByteBoard::parts() {
  std::vector<CellRect> all;
  for (std::int64_t y = board_.y; y < board_.bottom(); y += part_side) {
    for (std::int64_t x = board_.x; x < board_.right(); x += part_side)
      all.push_back(board_.intersected({x, y, part_side, part_side}));
  }
  return all;
}

EngineStats ByteBoard::stats() {
  const double bytes = ByteGrid::memory_bytes(board_.size(), rule().reach());
  return {byte_engine.name, population_, static_cast<std::uint64_t>(bytes)};
}

CellRect ByteBoard::bounds() {
  if (population_ == 0) return {};
  CellRect found;
  const CellRect squares = squares_under(board_);
  for (std::int64_t index = 0; index < squares.width * squares.height; ++index) {
    const Square square = square_at(board_, index);
    if (found.contains(square.part.translated(square.corner))) continue;
    found = found.united(
        byte_block_bounds(cells_from(square.corner), square.part).translated(square.corner));
  }
  return found;
}

double ByteBoard::snapshot_bytes() {
  const bool with_states = rule().states() > 2;
  const CellRect squares = squares_under(board_);
  PatternSizeEstimate estimate;
  for (std::int64_t index = 0; index < squares.width * squares.height; ++index) {
    const Square square = square_at(board_, index);
    // In a soup the first few rows settle it.
    const auto has_cells = [&](std::int64_t rows) {
      return !byte_block_bounds(cells_from(square.corner),
                                square.part.intersected({0, 0, Block::side, rows}))
                  .empty();
    };
    if (has_cells(4) || has_cells(Block::side)) estimate.add_blocks(square.corner, 1, with_states);
  }
  return estimate.bytes();
}

void ByteBoard::paste(const Pattern& cells, Blend blend) {
  edit(cells.bounds(), blend, [&](CellPoint corner) { return cells.block_at(corner); });
}

void ByteBoard::clear(const CellRect& area) {
  Block full;
  full.rows.fill(~std::uint64_t{0});
  if (population_ > 0) edit(area, Blend::Erase, [&](CellPoint) { return full; });
}

void ByteBoard::fill(const Soup& soup, const Checkpoint& checkpoint) {
  const auto block_at = [&](CellPoint corner) {
    const CellPoint offset = corner - board_.corner();
    Block block;
    for (int y = 0; y < Block::side; ++y) {
      block.rows[y] = soup.word(offset.x / Block::side, offset.y + y);
    }
    return block;
  };
  const std::int64_t slice_rows = rows_holding(slice_cells() / 2, board_.width, Block::side);
  for (std::int64_t y = 0; y < board_.height && soup.density() > 0; y += slice_rows) {
    checkpoint.throw_if_stopped(static_cast<double>(y) / board_.height);
    edit({board_.x, board_.y + y, board_.width, slice_rows}, Blend::Or, block_at);
  }
}

ByteRows ByteBoard::cells_from(CellPoint corner) const {
  return grid_.current().from(corner - board_.corner());
}

CellRect ByteBoard::squares_under(const CellRect& area) const {
  const CellPoint first = area.corner() - board_.corner();
  const CellPoint last = first + CellPoint{area.width - 1, area.height - 1};
  return CellRect::spanning({first.x / Block::side, first.y / Block::side},
                            {last.x / Block::side, last.y / Block::side});
}

ByteBoard::Square ByteBoard::square_at(const CellRect& area, std::int64_t index) const {
  const CellRect squares = squares_under(area);
  const CellPoint corner{board_.x + (squares.x + index % squares.width) * Block::side,
                         board_.y + (squares.y + index / squares.width) * Block::side};
  const CellRect part = area.intersected(CellRect::at(corner, {Block::side, Block::side}));
  return {index, corner, CellRect::at(part.corner() - corner, part.size())};
}

std::int64_t ByteBoard::sum_over_squares(
    const CellRect& area, const std::function<std::int64_t(const Square&)>& visit) const {
  const CellRect squares = squares_under(area);
  return sum_over(squares.width * squares.height, area.width * area.height,
                  [&](std::int64_t index) { return visit(square_at(area, index)); });
}

void ByteBoard::edit(const CellRect& area, Blend blend,
                     const std::function<Block(CellPoint)>& block_at) {
  const CellRect inside = area.intersected(board_);
  if (inside.empty()) return;
  ghosts_are_stale_ = true;
  if (activity_) activity_->note_edit();
  discard_next();
  population_ += sum_over_squares(inside, [&](const Square& square) {
    Block block = block_at(square.corner);
    block.crop(square.part);
    return blend_byte_block(cells_from(square.corner), block, blend);
  });
}

}  // namespace petri
