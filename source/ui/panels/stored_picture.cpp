#include "ui/panels/stored_picture.h"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace petri {
namespace {

void add_to_sample(const Pattern& cells, Sample& sum) {
  std::vector<std::uint8_t> texels(sum.texels.size());
  sample(cells, sum.viewport, texels);
  const bool holds_states = sum.viewport.shrink == 0;
  std::ranges::transform(texels, sum.texels, sum.texels.begin(), [&](int added, int old) {
    // A shade is 1 more than its share of the cells.
    const int both = holds_states || added == 0 ? 0 : std::min(255, added + old - 1);
    return static_cast<std::uint8_t>(std::max({added, old, both}));
  });
}

CellRect corner_of(const CellRect& area, int side) {
  return {area.x, area.y, std::min<std::int64_t>(area.width, side),
          std::min<std::int64_t>(area.height, side)};
}

}  // namespace

Picture picture_of_stored(const StoredBoard& board, const Rule& rule, int side_pixels,
                          const Look& look, const Checkpoint& checkpoint) {
  const auto close_view = [&](const Pattern& cells) {
    return picture_of(cells, {corner_of(cells.bounds(), side_pixels), side_pixels, side_pixels},
                      look, rule);
  };
  // Seen whole, a soup is one flat shade.
  if (board.soup && board.soup->density() > 0)
    return close_view(board.soup->pattern(corner_of(board.bounds, side_pixels)));

  CellRect area = board.soup ? CellRect{} : board.bounds;
  for (const DatedEdit& drawing : board.drawings)
    area = area.united(drawing.edit.added.bounds()).united(drawing.edit.toggled.bounds());
  Sample sum{.viewport = viewport_over(area, Topology::plane(), side_pixels, side_pixels),
             .rule = rule};
  sum.texels.resize(sum.viewport.texel_count());
  Pattern first_part;
  try {
    board.read_cells(Workers(1), checkpoint, [&](const Pattern& part) {
      if (first_part.empty()) first_part = part;
      add_to_sample(part, sum);
    });
  } catch (const Cancelled&) {
    if (first_part.empty()) throw;
    return close_view(first_part);
  }
  for (const DatedEdit& drawing : board.drawings) {
    add_to_sample(drawing.edit.added, sum);
    add_to_sample(drawing.edit.toggled, sum);
  }
  return picture_of(sum, {area, side_pixels, side_pixels, side_pixels / 8 + 1}, look);
}

}  // namespace petri
