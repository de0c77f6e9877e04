#include "life/viewport.h"

#include <vector>

namespace petri {
namespace {

// The first cell and the number of cells that `texels` cover along one axis.
std::pair<std::int64_t, std::int64_t> span_in_range(std::int64_t start, int texels, int shrink) {
  __extension__ using Wide = __int128;
  const auto clamped = [](Wide at) {
    return static_cast<std::int64_t>(std::clamp<Wide>(at, -max_coordinate, max_coordinate + 1));
  };
  return {clamped(start), clamped(start + (Wide{texels} << shrink)) - clamped(start)};
}

class DensityCounter {
 public:
  explicit DensityCounter(const Viewport& viewport)
      : viewport_(viewport), cells_(viewport.cells()), counts_(viewport.texel_count()) {}

  void add(const NodePtr& node, CellPoint corner) {
    if (!node) return;
    const CellRect bounds = node_bounds(*node, corner);
    const CellRect seen = bounds.intersected(cells_);
    if (seen.empty()) return;
    const bool in_one_texel =
        seen == bounds && viewport_.texel_of(seen.corner()) ==
                              viewport_.texel_of({seen.right() - 1, seen.bottom() - 1});
    if (in_one_texel || node->level() < viewport_.shrink) {
      count_at(seen.corner()) += static_cast<float>(node->population().to_double());
    } else if (node->is_leaf()) {
      add_block(node->block(), corner, seen);
    } else {
      for (int at = 0; at < 4; ++at) {
        add(node->children()[at], quadrant_corner(corner, node->level(), at));
      }
    }
  }

  const std::vector<float>& counts() const { return counts_; }

 private:
  float& count_at(CellPoint cell) {
    const CellPoint texel = viewport_.texel_of(cell);
    return counts_[texel.y * viewport_.width + texel.x];
  }

  // Takes each row in pieces that end where a texel does.
  void add_block(const Block& block, CellPoint corner, const CellRect& seen) {
    const std::int64_t texel_side = std::int64_t{1} << viewport_.shrink;
    for (std::int64_t y = seen.y; y < seen.bottom(); ++y) {
      std::uint64_t bits = block.rows[y - corner.y] & bit_run(seen.x - corner.x, seen.width);
      while (bits != 0) {
        const int x = std::countr_zero(bits);
        const CellPoint cell{corner.x + x, y};
        const auto into_texel = wrapping_difference(cell, viewport_.corner).x & (texel_side - 1);
        const std::uint64_t piece = bits & bit_run(x, texel_side - into_texel);
        count_at(cell) += static_cast<float>(std::popcount(piece));
        bits ^= piece;
      }
    }
  }

  Viewport viewport_;
  CellRect cells_;
  std::vector<float> counts_;
};

}  // namespace

CellRect Viewport::cells() const {
  const auto [x, columns] = span_in_range(corner.x, width, shrink);
  const auto [y, rows] = span_in_range(corner.y, height, shrink);
  return {x, y, columns, rows};
}

void shade_counts(std::span<const float> populations, int shrink, std::span<std::uint8_t> texels) {
  std::ranges::transform(populations, texels.begin(),
                         [=](float population) { return density_shade(population, shrink); });
}

void sample(const Pattern& pattern, const Viewport& viewport, std::span<std::uint8_t> texels) {
  if (viewport.shrink > 0) {
    DensityCounter counter(viewport);
    counter.add(pattern.root(), pattern.origin());
    shade_counts(counter.counts(), viewport.shrink, texels);
    return;
  }
  std::fill_n(texels.begin(), viewport.texel_count(), 0);
  const CellRect cells = viewport.cells();
  pattern.for_each_block(
      [&](CellPoint corner, const Block& block) {
        block.for_each_cell([&](int x, int y, std::uint8_t state) {
          const CellPoint cell = corner + CellPoint{x, y};
          if (!cells.contains(cell)) return;
          const CellPoint texel = cell - viewport.corner;
          texels[texel.y * viewport.width + texel.x] = state;
        });
      },
      cells);
}

}  // namespace petri
