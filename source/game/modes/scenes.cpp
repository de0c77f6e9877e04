#include "game/modes/scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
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

template <int spacing, int radius, int percent>
Pattern drops_of(CellSize board, std::uint64_t seed) {
  return scattered({spacing, radius, percent / 100.0}, board, seed);
}

constexpr SceneLook in_hues{.inherited_colours = true};
constexpr SceneLook in_rings{
    .inherited_colours = true, .hue_turns_per_second = 1.0 / 25, .steadies_exposure = true};

// Ambient mode fades from each to the next, so neighbours are of similar brightness.
constexpr auto all_scenes = std::to_array<Scene>({
    {.name = "comets",
     .title = "Comets",
     .summary = "Sparks of soup drift over Conway's Life",
     .rule = "Life",
     .start = nothing,
     .speed = 1000,
     .theme = "aurora",
     .look = in_hues,
     .feeding = FeedingStyle{}},
    {.name = "kaleidoscope",
     .title = "Kaleidoscope",
     .summary = "Life between two mirrors",
     .rule = "Life",
     .start = mandala_of<4>,
     .speed = 120,
     .theme = "ember",
     .cell_size_points = 3,
     .look = in_hues,
     .feeding = FeedingStyle{.sources = 2, .symmetry = Symmetry::BothMirrors}},
    {.name = "maze",
     .title = "Maze",
     .summary = "Corridors spread until their builders meet",
     .rule = "Maze",
     .start = drops_of<56, 4, 50>,
     .speed = 6,
     .theme = "moss",
     .cell_size_points = 4,
     .look = in_rings,
     .camera = CameraPath{2.2, 1.2, 24},
     .lasts_seconds = 16},
    {.name = "tides",
     .title = "Tides",
     .summary = "Day & Night: islands with restless shores",
     .rule = "Day & Night",
     .start = soup_of<46>,
     .speed = 200,
     .theme = "aurora",
     .look = in_hues,
     .feeding =
         FeedingStyle{
             .sources = 4, .sparks = 1.5, .spark_density = 0.6, .clearing = 0, .sweeping = 0.33},
     .camera = CameraPath{1.2, 1.6, 40, 12}},
    {.name = "fireworks",
     .title = "Fireworks",
     .summary = "Bursts with long fading tails",
     .rule = "Fireworks",
     .start = nothing,
     .speed = 30,
     .theme = "ember",
     .look = in_rings,
     .feeding = FeedingStyle{.sources = 3, .sparks = 0.05, .clearing = 0, .sweeping = 0}},
    {.name = "reef",
     .title = "Reef",
     .summary = "Corals grow from specks, ring by ring",
     .rule = "Coral",
     .start = drops_of<88, 10, 50>,
     .speed = 40,
     .theme = "ember",
     .look = in_rings,
     .camera = CameraPath{2.4, 1.2, 30},
     .lasts_seconds = 18},
    {.name = "star-wars",
     .title = "Star Wars",
     .summary = "Forts that fire streams of ships",
     .rule = "Star Wars",
     .start = soup_of<4>,
     .speed = 30,
     .theme = "aurora",
     .cell_size_points = 3,
     .look = in_hues,
     .feeding = FeedingStyle{.sources = 3, .sparks = 0.2}},
    {.name = "meadow",
     .title = "Meadow",
     .summary = "HighLife, where some sparks copy themselves",
     .rule = "HighLife",
     .start = nothing,
     .speed = 240,
     .theme = "moss",
     .look = in_hues,
     .feeding = FeedingStyle{},
     .camera = CameraPath{1.1, 1.3, 40, 10}},
    {.name = "swarm",
     .title = "Swarm",
     .summary = "Brian's Brain: flocks at the speed of light",
     .rule = "Brian's Brain",
     .start = soup_of<3>,
     .speed = 60,
     .theme = "ember",
     .cell_size_points = 3,
     .look = in_hues,
     .feeding = FeedingStyle{.sources = 4, .sparks = 0.2, .clearing = 0, .sweeping = 0}},
    {.name = "snowflake",
     .title = "Snowflake",
     .summary = "A wheel of Life, fed eight ways at once",
     .rule = "Life",
     .start = mandala_of<5>,
     .speed = 120,
     .theme = "beacon",
     .feeding = FeedingStyle{.sources = 2, .symmetry = Symmetry::Eightfold}},
    {.name = "guns",
     .title = "Guns",
     .summary = "Four glider guns round a kaleidoscope",
     .rule = "Life",
     .start = opening_scene,
     .speed = 30,
     .theme = "aurora",
     .cell_size_points = 4,
     .look = in_rings,
     .camera = CameraPath{1.7, 1, 22},
     .lasts_seconds = 13},
    {.name = "armada",
     .title = "Armada",
     .summary = "Fleets of spaceships, each at its own speed",
     .rule = "Life",
     .start = armada,
     .speed = 30,
     .theme = "beacon",
     .cell_size_points = 4,
     .look = in_hues},
    {.name = "garden",
     .title = "Garden",
     .summary = "Oscillators, each keeping its own time",
     .rule = "Life",
     .start = garden,
     .speed = 8,
     .theme = "moss",
     .cell_size_points = 6,
     .look = {.inherited_colours = true, .round_cells = true}},
    {.name = "ink",
     .title = "Ink",
     .summary = "Life without Death spreads on paper",
     .rule = "Life without Death",
     .start = drops_of<100, 7, 40>,
     .speed = 16,
     .theme = "paper",
     .look = in_rings,
     .camera = CameraPath{2, 1.2, 28},
     .lasts_seconds = 17},
    {.name = "bugs",
     .title = "Bugs",
     .summary = "A wider neighbourhood, where blobs crawl and collide",
     .rule = "Bugs",
     .start = soup_of<50>,
     .speed = 30,
     .theme = "moss",
     .look = in_hues,
     .feeding =
         FeedingStyle{.sources = 4, .size = 0.35, .sparks = 40, .clearing = 0, .sweeping = 0}},
    {.name = "circuit",
     .title = "Circuit",
     .summary = "WireWorld: one clock lights every wire",
     .rule = "WireWorld",
     .start = circuit,
     .speed = 30,
     .theme = "aurora",
     .cell_size_points = 4,
     .camera = CameraPath{1.2, 2.2, 40}},
    {.name = "ants",
     .title = "Ants",
     .summary = "Langton's ants wander, and then build roads",
     .rule = "Langton's ant",
     .start = ants,
     .speed = 600,
     .theme = "ember",
     .cell_size_points = 3,
     .look = {.inherited_colours = true, .hides_states = true},
     .camera = CameraPath{3, 1.2, 32},
     .lasts_seconds = 28},
    {.name = "acorn",
     .title = "Acorn",
     .summary = "Seven cells that grow for 5,206 generations",
     .rule = "Life",
     .start = [](CellSize, std::uint64_t) { return classic_named("Acorn"); },
     .speed = 90,
     .theme = "aurora",
     .cell_size_points = 4,
     .look = in_rings,
     .camera = CameraPath{.first_zoom = 3.5,
                          .last_zoom = 1.2,
                          .zooming_seconds = 54,
                          .drift_x = -0.3,
                          .drift_y = -0.7,
                          .x = -12,
                          .y = 4},
     .lasts_seconds = 46,
     .is_on_plane = true},
    {.name = "puffer",
     .title = "Puffer train",
     .summary = "An engine that leaves smoke for ever",
     .rule = "Life",
     .start = [](CellSize,
                 std::uint64_t) { return turned_clockwise(classic_named("Puffer train")); },
     .speed = 60,
     .theme = "ember",
     .cell_size_points = 4,
     .camera = CameraPath{.first_zoom = 2, .last_zoom = 1.3, .drift_x = 30, .y = 9, .lag = 0.36},
     .is_on_plane = true},
});

}  // namespace

// It is the width of the view that changes evenly, as that of a growing pattern does.
Glide CameraPath::at(double seconds, bool ends) const {
  if (ends) seconds = std::min(seconds, zooming_seconds);
  const double share = seconds / zooming_seconds;
  const double eased =
      ends ? std::sin(std::numbers::pi / 2 * share) : (1 - std::cos(std::numbers::pi * share)) / 2;
  return {x + drift_x * seconds, y + drift_y * seconds,
          1 / std::lerp(1 / first_zoom, 1 / last_zoom, eased)};
}

bool Scene::is_lively() const {
  return (feeding || lasts_seconds) && !theme_or_default(theme).is_light;
}

NewBoard Scene::board(CellSize window_cells, std::uint64_t seed) const {
  const Topology topology = is_on_plane ? Topology::plane() : Topology::torus(window_cells);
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
