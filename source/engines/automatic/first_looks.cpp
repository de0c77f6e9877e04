#include "engines/automatic/first_looks.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace petri {
namespace {

constexpr double few_blocks = 2000;

// Of the 8x8 squares with cells that lie near the middle, whether a tenth are like another.
bool has_repeating_parts(const Pattern& cells) {
  constexpr std::int64_t sample_side = 256;
  const CellRect bounds = cells.bounds();
  const CellSize size{std::min(bounds.width, sample_side), std::min(bounds.height, sample_side)};
  const CellPoint inset{(bounds.width - size.width) / 2, (bounds.height - size.height) / 2};
  std::vector<std::uint64_t> squares;
  cells.for_each_block(
      [&](CellPoint, const Block& block) {
        for (int at = 0; at < 64; ++at) {
          std::uint64_t square = 0;
          for (int y = 0; y < 8; ++y)
            square = square << 8 | (block.rows[at / 8 * 8 + y] >> at % 8 * 8 & 255);
          if (square != 0) squares.push_back(square);
        }
      },
      CellRect::at(bounds.corner() + inset, size));
  std::ranges::sort(squares);
  const auto repeats =
      static_cast<std::size_t>(squares.end() - std::unique(squares.begin(), squares.end()));
  return 10 * repeats >= squares.size();
}

// As a machine is with its tape.
bool is_long_and_narrow(const Pattern& cells) {
  const CellRect bounds = cells.bounds();
  return cells.block_count() > few_blocks / 4 &&
         std::max(bounds.width, bounds.height) / 256 > std::min(bounds.width, bounds.height);
}

}  // namespace

bool is_thinly_spread(const Pattern& cells) {
  return cells.block_count() > few_blocks &&
         cells.population().to_double() < 96 * cells.block_count();
}

bool suits_a_tree(const Pattern& cells) {
  const double blocks = cells.block_count();
  return is_thinly_spread(cells) || (is_long_and_narrow(cells) && has_repeating_parts(cells)) ||
         (blocks > few_blocks && 4.0 * cells.memory_bytes() < blocks * sizeof(Block));
}

bool looks_like_a_soup(const Pattern& cells) {
  constexpr double least_density = 0.08;
  return cells.block_count() >= 16 &&
         cells.population().to_double() > least_density * cells.bounds().size().area() &&
         !has_repeating_parts(cells);
}

}  // namespace petri
