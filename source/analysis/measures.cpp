#include "analysis/measures.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/objects.h"
#include "analysis/observation.h"
#include "analysis/rule_range.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri::analysis {
namespace {

constexpr std::uint64_t max_listed_cells = 1'000'000;

// The cells that have the same state in both.
Pattern alike_in(const Pattern& first, const Pattern& second) {
  std::vector<PlacedLeaf> leaves;
  first.for_each_block([&](CellPoint corner, const Block& block) {
    Block alike = second.block_at(corner);
    for (int y = 0; y < Block::side; ++y) alike.rows[y] &= block.rows[y];
    if (!block.states.empty() || !alike.states.empty()) {
      block.for_each_cell([&](int x, int y, std::uint8_t state) {
        if (alike.state(x, y) != state) alike.set(x, y, 0);
      });
    }
    leaves.push_back({corner, PatternNode::leaf(alike)});
  });
  return pattern_from_leaves(std::move(leaves));
}

// False if that is too much work.
bool note_squares(UsedSquares& squares, const World& world, WorkBudget& budget) {
  if (world.cells.population() > max_listed_cells) return false;
  // Finding the groups pays only if much empty room lies between them.
  constexpr double room_per_cell = 24;
  std::vector<Cells> groups{cells_of(world.cells)};
  if (world.cells.bounds().size().area() > room_per_cell * world.cells.population().to_double())
    groups = groups_of(std::move(groups.front()), interaction_reach(world.rule));
  for (const Cells& group : groups) {
    if (!budget.spend(bounds_of(group).grown(1).size().area() / 16)) return false;
    squares.add(shape_of(group), world.generation.is_odd());
  }
  return true;
}

// False, with nothing changed, if the world does not come back as the identity says.
bool measure_period(Identity& identity, const World& start, const Checkpoint& checkpoint) {
  constexpr double units_per_block = 16;
  WorkBudget budget(checkpoint, 2 * WorkBudget::usual_units);
  WorkBudget budget_for_squares(checkpoint);
  const auto period = static_cast<std::int64_t>(identity.period.value_or(1));
  const CellPoint shift = identity.displacement.value_or(CellPoint{});
  const bool moves = shift != CellPoint{};
  std::optional<UsedSquares> squares;
  if (start.topology.is_plane() && UsedSquares::applies_to(start.rule)) squares.emplace(start.rule);

  double changes = 0;
  CellRect largest = start.cells.bounds();
  Pattern ever_used = start.cells;
  Pattern never_changed = start.cells;
  World now = start;
  for (Observation run(start, budget); run.generations() < period;) {
    if (!budget.spend(units_per_block * now.cells.block_count()) || !run.step()) return false;
    if (squares && !note_squares(*squares, now, budget_for_squares)) squares.reset();
    const Pattern before = std::exchange(now, run.now()).cells;
    changes += blended(before, now.cells, Blend::Or).population().to_double() -
               alike_in(before, now.cells).population().to_double();
    if (moves) {
      const CellSize size = now.cells.bounds().size();
      largest = largest.united(CellRect::at(largest.corner(), size));
    } else {
      ever_used = blended(ever_used, now.cells, Blend::Or);
      never_changed = alike_in(never_changed, now.cells);
    }
  }
  if (now.cells != wrapped(start.cells.translated(shift), start.topology)) return false;

  identity.bounds = moves ? largest : ever_used.bounds();
  identity.heat = changes / static_cast<double>(period);
  if (!moves) {
    const double used = ever_used.population().to_double();
    identity.volatility = (used - never_changed.population().to_double()) / used;
  }
  if (squares) {
    identity.rules = squares->isotropic_range();
    identity.totalistic_rules = squares->totalistic_range();
  }
  return true;
}

}  // namespace

void add_measures(Identity& identity, const World& world, const Checkpoint& checkpoint) {
  if (!world.topology.is_plane() && world.cells.population() <= max_listed_cells) {
    const World on_plane{world.rule, {}, world.generation, pattern_of(unrolled_cells(world))};
    if (measure_period(identity, on_plane, checkpoint)) return;
  }
  measure_period(identity, world, checkpoint);
}

}  // namespace petri::analysis
