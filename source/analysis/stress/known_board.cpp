#include "analysis/stress/known_board.h"

#include <utility>

#include "life/pattern_builder.h"

namespace petri {
namespace {

// A prime, so that no two addresses that a fault could confuse are likely to hold the same cells.
constexpr std::int64_t soup_tile_side = 251;

Pattern tiled_soup(const CellRect& area) {
  const Soup soup(0.37, 1);
  PatternBuilder cells;
  soup.pattern({0, 0, soup_tile_side, soup_tile_side})
      .for_each_cell([&](CellPoint cell, std::uint8_t) {
        for (std::int64_t y = cell.y; y < area.height; y += soup_tile_side) {
          for (std::int64_t x = cell.x; x < area.width; x += soup_tile_side)
            cells.set(area.corner() + CellPoint{x, y});
        }
      });
  return cells.build();
}

}  // namespace

KnownBoard::KnownBoard(CellSize size, EngineOptions engine, const Checkpoint& checkpoint)
    : across_(TilingAxis::of(size.width, soup_tile_side, most_generations)),
      down_(TilingAxis::of(size.height, soup_tile_side, most_generations)),
      engine_(std::move(engine)) {
  World small{.topology = Topology::torus({across_.small_length(), down_.small_length()})};
  small.cells = tiled_soup(small.topology.rect());
  for (int generation = 0; generation <= most_generations; generation += stage_generations) {
    checkpoint.throw_if_stopped(static_cast<double>(generation) / most_generations);
    if (generation > 0) small = advanced(small, stage_generations, engine_);
    stages_.push_back({small, tiling_of(small)});
  }
}

Tiling KnownBoard::at(int generation) const {
  const Stage& stage = stages_.at(generation / stage_generations);
  const int further = generation % stage_generations;
  return further == 0 ? stage.tiling : tiling_of(advanced(stage.small, further, engine_));
}

Tiling KnownBoard::tiling_of(const World& small) const {
  return {across_, down_, small.cells.translated(CellPoint{} - small.topology.origin())};
}

}  // namespace petri
