#include "analysis/numbered_soups.h"

#include <fmt/format.h>

namespace petri {

std::string SoupStyle::text() const {
  const CellSize cells = symmetry.fitted(size);
  return fmt::format("{}x{}, {}{:.4g}%", cells.width, cells.height,
                     symmetry.is_none() ? "" : fmt::format("{}, ", symmetry.name), 100 * density);
}

Pattern numbered_soup(std::uint64_t seed, std::uint64_t number, const SoupStyle& style) {
  const auto random_word = [&, dice = Soup(0.5, seed)](int index) {
    return dice.word(static_cast<std::int64_t>(number & 0xFFFF'FFFF),
                     static_cast<std::int64_t>(4 * (number >> 32)) + index);
  };
  if (style != SoupStyle()) {
    return style.symmetry.pattern(Soup(style.density, random_word(0)),
                                  CellRect::centred(style.size));
  }
  constexpr int side = 16;
  Block block;
  for (int y = 0; y < side; ++y)
    block.rows[y] = random_word(y / 4) >> side * (y % 4) & bit_run(0, side);
  return {PatternNode::leaf(block), CellRect::centred({side, side}).corner()};
}

std::string numbered_soup_name(std::uint64_t seed, std::uint64_t number, const SoupStyle& style) {
  return fmt::format("Soup {} of seed {}{}", number, seed,
                     style == SoupStyle() ? "" : fmt::format(" ({})", style.text()));
}

}  // namespace petri
