#include "game/modes/starts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <random>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "editor/tools.h"
#include "engines/catalogue.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"
#include "life/soup.h"
#include "patterns/classics.h"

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
Pattern guns_and_kaleidoscope(CellSize board, std::uint64_t first_seed) {
  constexpr std::uint64_t gun_period = 30;
  const int tries = board.area() < 150'000 ? 12 : 1;
  const std::int64_t shorter = std::min(board.width, board.height);
  const Pattern gun = glider_gun().translated(CellRect::centred(board).corner() +
                                              CellPoint{shorter / 16, shorter / 8});
  const Pattern guns = symmetric(gun, Symmetry::BothMirrors, {});
  for (int tried = 0; tried + 1 < tries; ++tried) {
    Pattern scene = blended(mandala(shorter * 2 / 5, first_seed + tried), guns, Blend::Or);
    const std::unique_ptr<Engine> engine = make_engine(
        {.topology = Topology::torus(board), .cells = scene}, {engine_for_trials(), Workers(1)});
    engine->advance(120 * gun_period, {});
    if (engine->copy(gun.bounds()) == gun) return scene;
  }
  const std::int64_t radius =
      tries > 1 ? shorter / 5 : std::min<std::int64_t>(shorter * 2 / 5, 600);
  return blended(mandala(radius, first_seed), guns, Blend::Or);
}

// One in each square of a grid, at random but well apart, and the first at 0,0.
std::vector<CellPoint> places_over(CellSize board, std::int64_t spacing, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::int64_t columns = std::max<std::int64_t>(1, board.width / spacing);
  const std::int64_t rows = std::max<std::int64_t>(1, board.height / spacing);
  const auto along = [&](std::int64_t index, std::int64_t count, std::int64_t length) {
    const auto percent = static_cast<std::int64_t>(random() % 71) - 35;
    return shortest_way((100 * index + percent) * length / (100 * count), length);
  };
  std::vector<CellPoint> places{{}};
  for (std::int64_t index = 1; index < columns * rows; ++index) {
    places.push_back(
        {along(index % columns, columns, board.width), along(index / columns, rows, board.height)});
  }
  return places;
}

}  // namespace

Pattern opening_scene(CellSize board, std::uint64_t seed) {
  const std::int64_t shorter = std::min(board.width, board.height);
  if (shorter < 5) return wrapped(picture("###").translated({-1, 0}), Topology::torus(board));
  if (shorter < 18) return glider(Heading::SouthEast);
  if (shorter < 90) return pulsars(board);
  return guns_and_kaleidoscope(board, seed);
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

Pattern scattered(const Drops& drops, CellSize board, std::uint64_t seed) {
  const Soup soup(drops.density, seed);
  PatternBuilder cells;
  for (const CellPoint middle : places_over(board, drops.spacing, seed)) {
    for (std::int64_t y = -drops.radius; y <= drops.radius; ++y) {
      for (std::int64_t x = -drops.radius; x <= drops.radius; ++x) {
        const CellPoint cell = middle + CellPoint{x, y};
        if (x * x + y * y <= drops.radius * drops.radius && (soup.word(cell.x, cell.y) & 1) != 0)
          cells.set(cell);
      }
    }
  }
  return cells.build();
}

Pattern armada(CellSize board, std::uint64_t seed) {
  // Each of these flies level, once it is turned if it must be.
  constexpr auto ships =
      std::to_array<std::pair<std::string_view, bool>>({{"Schick engine", false},
                                                        {"Dart", true},
                                                        {"Heavyweight spaceship", false},
                                                        {"Weekender", true},
                                                        {"Turtle", false},
                                                        {"Copperhead", true},
                                                        {"Coe ship", false},
                                                        {"Loafer", false},
                                                        {"Lightweight spaceship", false}});
  const CellRect area = CellRect::centred(board);
  Pattern fleets;
  for (std::int64_t y = area.y + 4, lane = 0;; ++lane) {
    const auto& [name, turns] = ships[(seed + lane) % ships.size()];
    Pattern ship = turns ? turned_clockwise(classic_named(name)) : classic_named(name);
    if (lane % 2 != 0) ship = flipped_left_right(ship);
    const CellSize size = ship.bounds().size();
    if (y + size.height + 4 > area.bottom()) return fleets;
    const std::int64_t count = board.width / (size.width + 18);
    for (std::int64_t index = 0; index < count; ++index) {
      fleets = blended(fleets, ship.moved_to({area.x + index * board.width / count + lane * 7, y}),
                       Blend::Or);
    }
    y += size.height + 9;
  }
}

Pattern garden(CellSize board, std::uint64_t seed) {
  constexpr std::array flowers{"Pulsar",         "Kok's galaxy", "Achim's p16",
                               "Pentadecathlon", "Figure eight", "Octagon 2",
                               "Pinwheel",       "Rich's p16",   "Tumbler"};
  constexpr std::int64_t spacing = 21;
  // In step, all of one kind would brighten at once.
  constexpr std::size_t phases = 5;
  std::array<std::array<Pattern, phases>, flowers.size()> kinds;
  std::ranges::transform(flowers, kinds.begin(), [](const char* name) {
    const auto engine = make_engine({.cells = Stamp::centred(name, classic_named(name)).cells},
                                    {engine_for_trials(), Workers(1)});
    std::array<Pattern, phases> forms;
    for (Pattern& form : forms) {
      form = engine->snapshot().cells;
      engine->advance(3, {});
    }
    return forms;
  });
  const CellSize count{board.width / spacing, board.height / spacing};
  Pattern bed;
  for (std::int64_t y = 1 - count.height; y < count.height; y += 2) {
    for (std::int64_t x = 1 - count.width; x < count.width; x += 2) {
      const Pattern& flower =
          kinds[(seed + (std::abs(x) + std::abs(y)) / 2) % kinds.size()][std::abs(y) / 2 % phases];
      bed = blended(bed, flower.translated({x * spacing / 2, y * spacing / 2}), Blend::Or);
    }
  }
  return bed;
}

// It is a tree but for the clock, so no electron comes back. A crossing of four would stop them.
Pattern circuit(CellSize board, std::uint64_t seed) {
  constexpr std::int64_t pitch = 5;
  constexpr std::uint8_t wire = 3;
  const CellRect joints = CellRect::centred({board.width / pitch - 1, board.height / pitch - 1});
  PatternBuilder cells;
  std::unordered_map<CellPoint, int, CellPointHash> wires_at;
  std::vector<std::pair<CellPoint, CellPoint>> openings;
  const auto join = [&](CellPoint from, CellPoint way) {
    for (std::int64_t step = 0; step <= pitch; ++step)
      cells.set({from.x * pitch + way.x * step, from.y * pitch + way.y * step}, wire);
    ++wires_at[from];
    ++wires_at[from + way];
    for (const CellPoint next : {CellPoint{1, 0}, {0, 1}, {-1, 0}, {0, -1}})
      openings.emplace_back(from + way, next);
  };
  join({0, 0}, {1, 0});
  join({1, 0}, {0, 1});
  join({1, 1}, {-1, 0});
  join({0, 1}, {0, -1});
  for (std::mt19937_64 random(seed); !openings.empty();) {
    std::swap(openings[random() % openings.size()], openings.back());
    const auto [from, way] = openings.back();
    openings.pop_back();
    if (joints.contains(from + way) && !wires_at.contains(from + way) && wires_at[from] < 3)
      join(from, way);
  }
  cells.set({2, 0}, 2);
  cells.set({3, 0}, 1);
  return cells.build();
}

Pattern ants(CellSize board, std::uint64_t seed) {
  PatternBuilder cells;
  std::mt19937_64 random(seed);
  for (const CellPoint place : places_over(board, 56, seed))
    cells.set(place, static_cast<std::uint8_t>(2 + random() % 4));
  return cells.build();
}

}  // namespace petri
