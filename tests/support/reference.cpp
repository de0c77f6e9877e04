#include "support/reference.h"

#include "life/pattern_builder.h"

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace petri {
namespace {

// state_at(cell) gives the old states.
template <typename StateAt>
std::uint8_t next_state(const World& world, CellPoint cell, StateAt state_at) {
  const int reach = world.rule.reach();
  const int side = 2 * reach + 1;
  thread_local std::vector<std::uint8_t> square;
  square.resize(side * side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      square[y * side + x] = state_at(cell + CellPoint{x - reach, y - reach});
  }
  const CellPoint place = cell - world.topology.origin();
  return world.rule.next({&square[square.size() / 2], side, (place.x + place.y) % 2 != 0},
                         world.generation.is_odd());
}

// Visits every cell of a small board, through a copy with a border that the topology fills.
Pattern step_every_cell(const World& world) {
  const CellRect board = world.topology.rect();
  const int reach = world.rule.reach();
  const CellRect all{board.x - reach, board.y - reach, board.width + 2 * reach,
                     board.height + 2 * reach};
  std::vector<std::uint8_t> states(all.width * all.height);
  const auto slot = [&](CellPoint cell) -> std::uint8_t& {
    return states[(cell.y - all.y) * all.width + cell.x - all.x];
  };
  world.cells.for_each_cell([&](CellPoint cell, std::uint8_t state) { slot(cell) = state; });
  for (std::int64_t y = all.y; y < all.bottom(); ++y) {
    for (std::int64_t x = all.x; x < all.right(); ++x) {
      if (board.contains(CellPoint{x, y})) continue;
      if (const auto source = world.topology.fold({x, y})) slot({x, y}) = slot(*source);
    }
  }
  PatternBuilder next;
  for (std::int64_t y = board.y; y < board.bottom(); ++y) {
    for (std::int64_t x = board.x; x < board.right(); ++x) {
      if (const std::uint8_t state = next_state(world, {x, y}, slot)) next.set({x, y}, state);
    }
  }
  return next.build();
}

// Visits only the cells that are set and their neighbours.
Pattern step_near_cells(const World& world) {
  std::unordered_map<CellPoint, std::uint8_t, CellPointHash> states;
  std::unordered_set<CellPoint, CellPointHash> candidates;
  world.cells.for_each_cell([&](CellPoint cell, std::uint8_t state) {
    states[cell] = state;
    const int reach = world.rule.reach();
    const int side = 2 * reach + 1;
    for (int at = 0; at < side * side; ++at) {
      const auto near = world.topology.fold(cell + CellPoint{at % side - reach, at / side - reach});
      if (near) candidates.insert(*near);
    }
  });
  const auto state_at = [&](CellPoint cell) -> std::uint8_t {
    const auto source = world.topology.fold(cell);
    const auto found = source ? states.find(*source) : states.end();
    return found == states.end() ? 0 : found->second;
  };
  PatternBuilder next;
  for (const CellPoint cell : candidates) {
    if (const std::uint8_t state = next_state(world, cell, state_at)) next.set(cell, state);
  }
  return next.build();
}

}  // namespace

World reference_advance(World world, int generations) {
  for (int step = 0; step < generations; ++step) {
    const double area = world.topology.rect().size().area();
    const bool sparse = area > 1e4 + 100 * world.cells.population().to_double();
    world.cells = sparse ? step_near_cells(world) : step_every_cell(world);
    world.generation += 1;
  }
  return world;
}

}  // namespace petri
