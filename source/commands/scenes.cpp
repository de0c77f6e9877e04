#include "commands/scenes.h"

#include <algorithm>
#include <cmath>

#include "editor/tools.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/soup.h"

namespace petri {
namespace {

// Gosper's, 36x9. It fires to the south-east.
Pattern glider_gun() {
  return picture(
      "........................#/"
      "......................#.#/"
      "............##......##............##/"
      "...........#...#....##............##/"
      "##........#.....#...##/"
      "##........#...#.##....#.#/"
      "..........#.....#.......#/"
      "...........#...#/"
      "............##");
}

Pattern pulsar() {
  return symmetric(picture("/..###/////..###"), Symmetry::Eightfold, {});
}

}  // namespace

Pattern opening_scene(CellSize board) {
  constexpr std::uint64_t seed = 1970;
  const std::int64_t shorter = std::min(board.width, board.height);
  if (shorter < 5) return wrapped(picture("###").translated({-1, 0}), Topology::torus(board));
  if (shorter < 19) return glider(Heading::SouthEast);
  if (board.width < 90 || board.height < 70) return pulsar();
  // Four guns keep feeding a kaleidoscope.
  const CellPoint corner =
      CellRect::centred(board).corner() + CellPoint{shorter / 16, shorter / 16};
  const Pattern guns = symmetric(glider_gun().translated(corner), Symmetry::BothMirrors, {});
  return blended(mandala(std::min<std::int64_t>(shorter * 3 / 10, 600), seed), guns, Blend::Or);
}

Pattern mandala(std::int64_t radius, std::uint64_t seed) {
  const Soup soup(0.4, seed);
  const double ring_width = std::max(6.0, static_cast<double>(radius) / 5);
  PatternBuilder eighth;
  for (std::int64_t y = 0; y <= radius; ++y) {
    for (std::int64_t x = y; x <= radius; ++x) {
      const double depth = static_cast<double>(radius) - std::hypot(x, y);
      const bool in_ring = depth >= 0 && std::fmod(depth, 2 * ring_width) < ring_width;
      if (in_ring && (soup.word(x / 64, y) >> x % 64 & 1) != 0) eighth.set({x, y});
    }
  }
  return symmetric(eighth.build(), Symmetry::Eightfold, {});
}

}  // namespace petri
