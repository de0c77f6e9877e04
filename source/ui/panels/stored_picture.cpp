#include "ui/panels/stored_picture.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace petri {
namespace {

// Adds up the samples of a board's parts.
class SampleSum {
 public:
  explicit SampleSum(const Viewport& viewport)
      : viewport_(viewport), sums_(viewport.texel_count()) {}

  void add(const Pattern& cells, const Checkpoint& checkpoint = {}) {
    std::vector<std::uint8_t> texels(sums_.size());
    // On a grid of its own, each part would spill into other texels than the one before it.
    const auto side = static_cast<unsigned>(std::max({viewport_.width, viewport_.height, 64}));
    const int level = std::min(PatternNode::max_level,
                               viewport_.shrink + static_cast<int>(std::bit_width(side - 1)));
    sample(Pattern(cells.square_at(viewport_.corner, level, checkpoint), viewport_.corner),
           viewport_, texels);
    for (std::size_t i = 0; i < texels.size(); ++i) {
      if (texels[i] == 0) continue;
      // A density_shade is rounded up by a half on average, which must not count once for each
      // part.
      const float value = texels[i];
      sums_[i] = viewport_.shrink == 0 || sums_[i] == 0 ? value : sums_[i] + value - 0.5F;
    }
  }

  Sample total(const Rule& rule) const {
    Sample all{.viewport = viewport_, .rule = rule};
    for (const float sum : sums_)
      all.texels.push_back(static_cast<std::uint8_t>(std::min(sum, 255.0F)));
    return all;
  }

 private:
  Viewport viewport_;
  std::vector<float> sums_;
};

// Then the contrast that a picture is given would only bring out the rounding.
bool is_featureless(const Sample& sample) {
  const auto [least, most] = std::ranges::minmax(sample.texels);
  return sample.viewport.shrink > 0 && least > 0 && most - least <= 3;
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
  SampleSum sum(viewport_over(area, Topology::plane(), side_pixels, side_pixels));
  Pattern first_part;
  try {
    board.read_cells(Workers(1), checkpoint, [&](const Pattern& part) {
      if (first_part.empty()) first_part = part;
      sum.add(part, checkpoint);
    });
  } catch (const Cancelled&) {
    if (first_part.empty()) throw;
    return close_view(first_part);
  }
  for (const DatedEdit& drawing : board.drawings) {
    sum.add(drawing.edit.added);
    sum.add(drawing.edit.toggled);
  }
  const Sample whole = sum.total(rule);
  if (!first_part.empty() && is_featureless(whole)) return close_view(first_part);
  return picture_of(whole, {area, side_pixels, side_pixels, side_pixels / 8 + 1}, look);
}

}  // namespace petri
