#include "editor/brush.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <span>
#include <utility>

#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/soup.h"

namespace petri {
namespace {

constexpr int max_steps_log2 = 13;
// A texel of up to 256 cells a side is filled. A larger one gets a block in its corner.
constexpr int max_filled_level = 8;
constexpr int min_mirrored_texel_level = 4;

std::uint64_t longer_side(CellPoint offset) {
  return static_cast<std::uint64_t>(std::max(std::abs(offset.x), std::abs(offset.y)));
}

// Where a cell lies if neighbours are 1 apart, and the reverse.
constexpr double hexagon_row_height = std::numbers::sqrt3 / 2;

std::pair<double, double> among_hexagons(CellPoint cell) {
  const auto y = static_cast<double>(cell.y);
  return {static_cast<double>(cell.x) - y / 2, y * hexagon_row_height};
}

CellPoint hexagon_at(double across, double down) {
  const double y = std::round(down / hexagon_row_height);
  return {std::llround(across + y / 2), std::llround(y)};
}

NodePtr solid_square(int level) {
  if (level == Block::level) {
    Block block;
    block.rows.fill(bit_run(0, Block::side));
    return PatternNode::leaf(block);
  }
  const NodePtr quarter = solid_square(level - 1);
  return PatternNode::branch(level, {quarter, quarter, quarter, quarter});
}

NodePtr block_in_corner(int level) {
  if (level == Block::level) return solid_square(level);
  return PatternNode::branch(level, {block_in_corner(level - 1)});
}

// A tree with `mark` at each of the texels, which lie in a square of 2^depth from 0,0.
NodePtr tree_of_marks(std::span<CellPoint> texels, int depth, const NodePtr& mark) {
  if (texels.empty()) return nullptr;
  if (depth == 0) return mark;
  const auto north = [&](CellPoint texel) { return (texel.y >> (depth - 1) & 1) == 0; };
  const auto west = [&](CellPoint texel) { return (texel.x >> (depth - 1) & 1) == 0; };
  const auto south = std::partition(texels.begin(), texels.end(), north);
  const auto north_east = std::partition(texels.begin(), south, west);
  const auto south_east = std::partition(south, texels.end(), west);
  return PatternNode::branch(mark->level() + depth,
                             {tree_of_marks({texels.begin(), north_east}, depth - 1, mark),
                              tree_of_marks({north_east, south}, depth - 1, mark),
                              tree_of_marks({south, south_east}, depth - 1, mark),
                              tree_of_marks({south_east, texels.end()}, depth - 1, mark)});
}

Pattern small_texels(const std::vector<CellPoint>& texels, int level) {
  const std::int64_t side = std::int64_t{1} << level;
  PatternBuilder cells;
  for (const CellPoint texel : texels) {
    for (std::int64_t y = 0; y < side; ++y) {
      cells.set_run({texel.x * side, texel.y * side + y}, side);
    }
  }
  return cells.build();
}

Pattern large_texels(std::vector<CellPoint> texels, const NodePtr& mark) {
  CellRect bounds;
  for (const CellPoint texel : texels) bounds = bounds.united(CellRect::at(texel, {1, 1}));
  for (CellPoint& texel : texels) texel = texel - bounds.corner();
  const int depth = std::bit_width(longer_side({bounds.width - 1, bounds.height - 1}));
  return {tree_of_marks(texels, depth, mark),
          {bounds.x << mark->level(), bounds.y << mark->level()}};
}

// The soup depends only on the place, so going over it again makes it no denser.
Pattern thinned_to_soup(const Pattern& solid, std::uint64_t seed) {
  const Soup soup(0.37, seed);
  std::vector<PlacedLeaf> leaves;
  solid.for_each_block([&](CellPoint corner, Block block) {
    for (int y = 0; y < Block::side; ++y) {
      if (block.rows[y] != 0) block.rows[y] &= soup.word(corner.x / Block::side, corner.y + y);
    }
    leaves.push_back({corner, PatternNode::leaf(std::move(block))});
  });
  return pattern_from_leaves(std::move(leaves));
}

// Collects the texels that a round brush touches, at one level of zoom.
class Dabs {
 public:
  Dabs(const Brush& brush, CellPoint extent)
      : brush_(brush),
        level_(std::max(brush.shrink,
                        static_cast<int>(std::bit_width(longer_side(extent))) - max_steps_log2)) {}

  void add_line(CellPoint from, CellPoint to, const CellRect& within) {
    CellPoint last = texel_of(from);
    for (const CellPoint texel : cells_along(last, texel_of(to))) {
      const CellPoint step = texel - std::exchange(last, texel);
      const CellRect cells = cells_of(texel).translated(brush_.grid_origin);
      if (cells.intersected(within).empty()) continue;
      add_dab(texel);
      // Hexagons do not touch across this corner.
      if (brush_.grid == Grid::Hexagonal && step.x * step.y == -1)
        add_dab({texel.x - step.x, texel.y});
    }
  }

  void add_circle_of_hexagons(CellPoint centre, CellPoint spoke) {
    const auto [across, down] = among_hexagons(spoke);
    const double radius = std::hypot(across, down);
    const int corners = 6 * static_cast<int>(std::clamp(radius, 1.0, 1000.0));
    CellPoint last = centre;
    for (int corner = 0; corner <= corners; ++corner) {
      const double angle = 2 * std::numbers::pi * corner / corners;
      const CellPoint next =
          centre + hexagon_at(radius * std::cos(angle), radius * std::sin(angle));
      if (corner > 0) add_line(last, next, CellRect::everything());
      last = next;
    }
  }

  // One eighth is worked out, a row at a time, and the rest are its mirror images.
  void add_circle(CellPoint centre, double radius_cells) {
    const double radius = std::round(std::ldexp(radius_cells, -level_));
    const CellPoint middle = texel_of(centre);
    for (std::int64_t y = 0, x = std::llround(radius); y <= x;) {
      for (const CellPoint spoke :
           {CellPoint{x, y}, CellPoint{y, x}, CellPoint{-x, y}, CellPoint{-y, x}}) {
        add_dab(middle + spoke);
        add_dab(middle - spoke);
      }
      const auto down = static_cast<double>(++y);
      x = std::llround(std::sqrt(std::max(0.0, radius * radius - down * down)));
    }
  }

  Pattern cells() {
    // Far out it is the texels that are mirrored: their cells would take far longer.
    const bool mirrors_texels = level_ >= min_mirrored_texel_level;
    Pattern touched = touched_.build();
    if (mirrors_texels)
      touched = symmetric(touched, brush_.symmetry, texel_of(brush_.symmetry_centre));
    std::vector<CellPoint> texels;
    touched.for_each_cell([&](CellPoint texel, std::uint8_t) {
      if (in_range(texel)) texels.push_back(texel);
    });
    if (texels.empty()) return {};
    Pattern painted = level_ < Block::level ? small_texels(texels, level_)
                                            : large_texels(std::move(texels), mark());
    if (brush_.paint == Brush::Paint::Soup) painted = thinned_to_soup(painted, brush_.soup_seed);
    painted = painted.translated(brush_.grid_origin);
    return mirrors_texels
               ? painted
               : symmetric(painted, brush_.symmetry, brush_.symmetry_centre, brush_.grid);
  }

 private:
  CellPoint texel_of(CellPoint cell) const {
    const CellPoint offset = cell - brush_.grid_origin;
    return {offset.x >> level_, offset.y >> level_};
  }

  CellRect cells_of(CellPoint texel) const {
    const std::int64_t side = std::int64_t{1} << level_;
    return {texel.x * side, texel.y * side, side, side};
  }

  bool in_range(CellPoint texel) const {
    return longer_side(texel) <= static_cast<std::uint64_t>(max_coordinate >> level_);
  }

  NodePtr mark() const {
    const bool filled = level_ <= max_filled_level || brush_.paint == Brush::Paint::Mask;
    return filled ? solid_square(level_) : block_in_corner(level_);
  }

  void add_dab(CellPoint texel) {
    const int size = brush_.size;
    const CellPoint corner = texel - CellPoint{size / 2, size / 2};
    for (int y = 0; y < size; ++y) {
      // In half texels from the centre, which is between texels when the size is even.
      const auto outside = [&](int x) {
        const int across = 2 * x + 1 - size;
        const int down = 2 * y + 1 - size;
        return across * across + down * down > size * size;
      };
      int inset = 0;
      while (outside(inset)) ++inset;
      const CellRect row =
          CellRect{corner.x + inset, corner.y + y, size - 2 * inset, 1}.intersected(
              CellRect::everything());
      touched_.set_run(row.corner(), row.width);
    }
  }

  const Brush& brush_;
  int level_;
  PatternBuilder touched_;
};

}  // namespace

Pattern Brush::line(CellPoint from, CellPoint to, const CellRect& within) const {
  Dabs dabs(*this, to - from);
  dabs.add_line(from, to, within);
  return dabs.cells();
}

Pattern Brush::outline(CellPoint corner, CellPoint opposite) const {
  Dabs dabs(*this, opposite - corner);
  for (const CellPoint end : {corner, opposite}) {
    dabs.add_line(end, {corner.x, opposite.y}, CellRect::everything());
    dabs.add_line(end, {opposite.x, corner.y}, CellRect::everything());
  }
  return dabs.cells();
}

Pattern Brush::circle(CellPoint centre, CellPoint on_rim) const {
  const CellPoint spoke = on_rim - centre;
  Dabs dabs(*this, spoke);
  if (grid == Grid::Hexagonal) {
    dabs.add_circle_of_hexagons(centre, spoke);
  } else {
    dabs.add_circle(centre, std::hypot(spoke.x, spoke.y));
  }
  return dabs.cells();
}

std::vector<CellPoint> cells_along(CellPoint from, CellPoint to) {
  __extension__ using Wide = __int128;
  const CellPoint offset = to - from;
  const auto steps =
      static_cast<std::int64_t>(std::min<std::uint64_t>(longer_side(offset), 2 << max_steps_log2));
  const auto part = [&](std::int64_t whole, std::int64_t step) {
    const Wide twice = Wide{whole} * step * 2;
    return static_cast<std::int64_t>((twice + (whole < 0 ? -steps : steps)) / (2 * steps));
  };
  std::vector<CellPoint> cells{from};
  for (std::int64_t step = 1; step <= steps; ++step) {
    cells.push_back(from + CellPoint{part(offset.x, step), part(offset.y, step)});
  }
  return cells;
}

CellPoint straightened(CellPoint from, CellPoint to, Grid grid) {
  if (grid == Grid::Hexagonal) {
    constexpr double thirty_degrees = std::numbers::pi / 6;
    const auto [x, y] = among_hexagons(to - from);
    const double angle = std::round(std::atan2(y, x) / thirty_degrees) * thirty_degrees;
    const double length = std::round(std::hypot(x, y));
    return from + hexagon_at(length * std::cos(angle), length * std::sin(angle));
  }
  constexpr double tan_22_5_degrees = 0.4142;
  const CellPoint offset = to - from;
  const std::int64_t across = std::abs(offset.x);
  const std::int64_t down = std::abs(offset.y);
  if (static_cast<double>(down) < tan_22_5_degrees * static_cast<double>(across)) {
    return {to.x, from.y};
  }
  if (static_cast<double>(across) < tan_22_5_degrees * static_cast<double>(down)) {
    return {from.x, to.y};
  }
  const std::int64_t side = std::min(across, down);
  return from + CellPoint{offset.x < 0 ? -side : side, offset.y < 0 ? -side : side};
}

}  // namespace petri
