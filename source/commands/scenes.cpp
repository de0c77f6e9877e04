#include "commands/scenes.h"

#include <algorithm>
#include <cmath>

#include "editor/tools.h"
#include "engines/choice.h"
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

Pattern pulsars(CellSize board) {
  constexpr std::int64_t spacing = 18;
  const Pattern pulsar = symmetric(picture("/..###/////..###"), Symmetry::Eightfold, {});
  const CellSize count{board.width / spacing, board.height / spacing};
  Pattern field;
  for (std::int64_t y = 1 - count.height; y < count.height; y += 2) {
    for (std::int64_t x = 1 - count.width; x < count.width; x += 2) {
      field = blended(field, pulsar.translated({x * spacing / 2, y * spacing / 2}), Blend::Or);
    }
  }
  return field;
}

// Debris can wreck the guns, and on a small board soon does. So a few soups are tried, which takes
// milliseconds there, for one that leaves them firing for the first minutes.
Pattern guns_and_kaleidoscope(CellSize board) {
  constexpr std::uint64_t gun_period = 30;
  const int tries = board.area() < 150'000 ? 12 : 1;
  const std::int64_t shorter = std::min(board.width, board.height);
  const Pattern gun = glider_gun().translated(CellRect::centred(board).corner() +
                                              CellPoint{shorter / 16, shorter / 8});
  const Pattern guns = symmetric(gun, Symmetry::BothMirrors, {});
  for (int seed = 1; seed < tries; ++seed) {
    Pattern scene = blended(mandala(shorter * 2 / 5, seed), guns, Blend::Or);
    const std::unique_ptr<Engine> engine = make_engine(
        {.topology = Topology::torus(board), .cells = scene}, {EngineKind::Byte, Workers(1)});
    engine->advance(120 * gun_period, {});
    if (engine->copy(gun.bounds()) == gun) return scene;
  }
  const std::int64_t radius =
      tries > 1 ? shorter / 5 : std::min<std::int64_t>(shorter * 2 / 5, 600);
  return blended(mandala(radius, 1), guns, Blend::Or);
}

}  // namespace

Pattern opening_scene(CellSize board) {
  const std::int64_t shorter = std::min(board.width, board.height);
  if (shorter < 5) return wrapped(picture("###").translated({-1, 0}), Topology::torus(board));
  if (shorter < 18) return glider(Heading::SouthEast);
  if (shorter < 90) return pulsars(board);
  return guns_and_kaleidoscope(board);
}

Pattern mandala(std::int64_t radius, std::uint64_t seed) {
  const Soup soup(0.35, seed);
  const double ring_width = std::max(6.0, static_cast<double>(radius) / 4);
  PatternBuilder eighth;
  for (std::int64_t y = 0; y <= radius; ++y) {
    for (std::int64_t x = y; x <= radius; ++x) {
      const double depth = static_cast<double>(radius) - std::hypot(x, y);
      const bool in_ring = depth >= 0 && std::fmod(depth, 1.5 * ring_width) < ring_width;
      if (in_ring && (soup.word(x / 64, y) >> x % 64 & 1) != 0) eighth.set({x, y});
    }
  }
  return symmetric(eighth.build(), Symmetry::Eightfold, {});
}

}  // namespace petri
