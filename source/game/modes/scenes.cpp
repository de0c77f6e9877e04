#include "game/modes/scenes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "base/text.h"
#include "game/modes/starts.h"
#include "life/pattern_ops.h"
#include "patterns/classics.h"

namespace petri {
namespace {

Pattern nothing(CellSize, std::uint64_t) {
  return {};
}

template <int percent>
Pattern soup_of(CellSize board, std::uint64_t seed) {
  return Soup(percent / 100.0, seed).pattern(CellRect::centred(board));
}

template <int share>
Pattern mandala_of(CellSize board, std::uint64_t seed) {
  return mandala(std::max<std::int64_t>(6, std::min(board.width, board.height) / share), seed);
}

// Ambient mode fades from each to the next, so neighbours are of similar brightness.
constexpr auto all_scenes = std::to_array<Scene>({
    {"comets", "Comets", "Sparks of soup drift over Conway's Life", "Life", nothing, 1000, "aurora",
     2, FeedingStyle{}},
    {"kaleidoscope", "Kaleidoscope", "Life between two mirrors", "Life", mandala_of<4>, 120,
     "ember", 3, FeedingStyle{.sources = 2, .symmetry = Symmetry::BothMirrors}},
    {"maze", "Maze", "Corridors that heal behind each comet", "Maze", mandala_of<8>, 60, "moss", 4,
     FeedingStyle{.sources = 5, .size = 2, .sparks = 0.02}},
    {"tides", "Tides", "Day & Night: islands with restless shores", "Day & Night", soup_of<46>, 240,
     "aurora", 2, FeedingStyle{.sources = 5, .sparks = 1.5, .spark_density = 0.6},
     Scene::CameraMove::Drift},
    {"fireworks", "Fireworks", "Bursts with long fading tails", "Fireworks", nothing, 30, "ember",
     2, FeedingStyle{.sources = 3, .sparks = 0.05}},
    {"reef", "Reef", "Coral grows, and is grazed", "Coral", soup_of<20>, 240, "ember", 2,
     FeedingStyle{.sources = 5, .size = 1.3, .sparks = 0.1, .sweeping = 0}},
    {"star-wars", "Star Wars", "Forts that fire streams of ships", "Star Wars", soup_of<4>, 30,
     "aurora", 3, FeedingStyle{.sources = 3, .sparks = 0.2}},
    {"meadow", "Meadow", "HighLife, where some sparks copy themselves", "HighLife", nothing, 240,
     "moss", 2, FeedingStyle{.sources = 5}, Scene::CameraMove::Drift},
    {"swarm", "Swarm", "Brian's Brain: ships at the speed of light", "Brian's Brain", soup_of<3>,
     30, "beacon", 3, FeedingStyle{.sources = 3, .sparks = 0.2}},
    {"snowflake", "Snowflake", "A wheel of Life, fed eight ways at once", "Life", mandala_of<5>,
     120, "beacon", 2, FeedingStyle{.sources = 2, .symmetry = Symmetry::Eightfold}},
    {"guns", "Guns", "Four glider guns round a kaleidoscope", "Life",
     [](CellSize board, std::uint64_t) { return opening_scene(board); }, 30, "aurora", 4},
    {"armada", "Armada", "Fleets of spaceships, each at its own speed", "Life", armada, 30,
     "beacon", 4},
    {"garden", "Garden", "Oscillators, each keeping its own time", "Life", garden, 8, "moss", 6},
    {"ink", "Ink", "Life without Death spreads on paper", "Life without Death", mandala_of<5>, 30,
     "paper", 2},
    {"bugs", "Bugs", "A wider neighbourhood, where blobs crawl and collide", "Bugs", soup_of<50>,
     30, "moss", 2},
    {"circuit", "Circuit", "WireWorld: one clock lights every wire", "WireWorld", circuit, 30,
     "aurora", 4},
    {"ants", "Ants", "Langton's ants wander, and then build roads", "Langton's ant", ants, 1000,
     "ember", 3},
    {"acorn", "Acorn", "Seven cells that grow for 5,206 generations", "Life",
     [](CellSize, std::uint64_t) { return classic_named("Acorn"); }, 60, "moss", 4, std::nullopt,
     Scene::CameraMove::Follow},
    {"puffer", "Puffer train", "An engine that leaves smoke for ever", "Life",
     [](CellSize, std::uint64_t) { return turned_clockwise(classic_named("Puffer train")); }, 60,
     "ember", 4, std::nullopt, Scene::CameraMove::Follow},
});

}  // namespace

NewBoard Scene::board(CellSize window_cells, std::uint64_t seed) const {
  const Topology topology =
      camera == CameraMove::Follow ? Topology::plane() : Topology::torus(window_cells);
  return {.world = {Rule::parse(rule), topology, 0, wrapped(start(window_cells, seed), topology)},
          .facts = {.info = {.name = std::string(title), .comments = {std::string(summary)}},
                    .fits_window = topology.is_bounded()}};
}

std::span<const Scene> scenes() {
  return all_scenes;
}

const Scene* find_scene(std::string_view name) {
  const std::string wanted = lower_case(trimmed(name));
  for (const Scene& scene : all_scenes) {
    if (scene.name == wanted || lower_case(scene.title) == wanted) return &scene;
  }
  return nullptr;
}

}  // namespace petri
