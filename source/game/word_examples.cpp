#include "game/word_examples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engines/catalogue.h"

namespace petri {

ExampleView ExampleView::of(const GlossaryEntry& entry) {
  constexpr double usual_seconds = 6;
  constexpr double most_seconds = 20;
  constexpr int most_looks = 48;
  constexpr std::int64_t most_margin = 48;  // Gliders that escape are not followed.
  const World world = entry.example.world();
  const double speed = std::round(std::max(std::clamp(entry.generations / usual_seconds, 2.0, 60.0),
                                           entry.generations / most_seconds));
  if (world.topology.is_bounded()) return {world.topology.rect(), speed};
  const auto engine = make_engine(world, {.workers = Workers(1)});
  const int stride = 1 + entry.generations / most_looks;
  CellRect swept = world.cells.bounds();
  for (int generation = 0; generation < entry.generations; generation += stride) {
    advance_fully(*engine, stride, {});
    swept = swept.united(engine->bounds());
  }
  if (!entry.example.goes_far) swept = swept.intersected(world.cells.bounds().grown(most_margin));
  return {swept.grown(1), speed};
}

LoadedPattern example_pattern(const GlossaryEntry& entry) {
  return {.world = entry.example.world(),
          .info = {.name = std::string(entry.word),
                   .comments = {fmt::format("{} {}", entry.meaning, entry.caption)}},
          .names_rule = true};
}

BoardStart example_board(const GlossaryEntry& entry, BoardSetup usual) {
  constexpr std::int64_t least_margin = 6;
  LoadedPattern pattern = example_pattern(entry);
  const ExampleView view = ExampleView::of(entry);
  pattern.info.comments.push_back(fmt::format("[[ GPS {} ]]", view.speed));
  usual.is_playing = usual.shows_caption = true;
  usual.is_top_speed = usual.is_fed = false;
  usual.speed = view.speed;
  usual.step = 1;
  BoardStart start{.board = {.world = pattern.world, .facts = {pattern.info}},
                   .setup = std::move(usual)};
  if (pattern.world.topology.is_bounded()) {
    start.zoom_px = 16;  // A small torus would otherwise flash all over the window.
  } else {
    start.view = view.area.grown(least_margin + view.area.height / 4);
  }
  return start;
}

}  // namespace petri
