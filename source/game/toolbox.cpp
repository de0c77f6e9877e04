#include "game/toolbox.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "analysis/analysis.h"
#include "engines/catalogue.h"

namespace petri {

void Toolbox::choose(Tool tool) {
  if (tool == Tool::Stamp && settings_.stamp.cells.empty()) return;
  if (!holds_passing_tool()) before_passing_tool_ = settings_.tool;
  if ((tool == Tool::Eraser) != (settings_.tool == Tool::Eraser))
    std::swap(settings_.brush_size, other_brush_size_);
  settings_.tool = tool;
  ++stamp_revision_;
  before_lent_hand_.reset();
}

void Toolbox::lend_hand() {
  const Tool before = holds_passing_tool() ? before_passing_tool_ : tool();
  choose(Tool::Hand);
  before_lent_hand_ = before;
}

bool Toolbox::take_back_hand() {
  if (!before_lent_hand_) return false;
  choose(*before_lent_hand_);
  return true;
}

void Toolbox::set_brush_size(int size) {
  settings_.brush_size = std::clamp(size, 1, ToolSettings::max_brush_size);
}

void Toolbox::set_symmetry(Symmetry symmetry, CellPoint centre) {
  settings_.symmetry = symmetry;
  settings_.symmetry_centre = centre;
}

void Toolbox::pick_up(Stamp stamp) {
  if (stamp.cells.empty()) return;
  settings_.stamp = std::move(stamp);
  choose(Tool::Stamp);
}

bool Toolbox::put_down() {
  if (!holds_passing_tool()) return false;
  choose(before_passing_tool_);
  return true;
}

void Toolbox::transform(Transform transform, Grid grid) {
  if (holds_stamp()) {
    ++stamp_revision_;
    for (Pattern* cells : {&settings_.stamp.cells, &settings_.stamp.earliest_cells}) {
      *cells = grid == Grid::Hexagonal ? transformed_as_hexagons(*cells, transform)
                                       : transformed(*cells, transform);
    }
  } else {
    settings_.heading = transformed(settings_.heading, transform);
  }
}

World Toolbox::stamp_to_run(const Rule& rule) {
  constexpr double max_blocks = 4096;
  if (tool() == Tool::Glider) pick_up({"Glider", glider(settings_.heading)});
  ++stamp_revision_;
  Stamp& stamp = settings_.stamp;
  if (stamp.cells.block_count() * rule.reach() * rule.reach() > max_blocks) {
    throw Error(
        "the stamp, or the rule's range, is too large to advance it in the hand; stamp it and step "
        "the board");
  }
  if (std::exchange(stamp_rule_, rule) != rule || stamp.earliest_cells.empty()) {
    stamp.earliest_cells = fitted_to_rule(stamp.cells, rule);
    stamp.earliest_generations = stamp.generations;
  }
  return {rule, Topology::plane(), static_cast<std::uint64_t>(floor_mod(stamp.generations, 2)),
          fitted_to_rule(stamp.cells, rule)};
}

void Toolbox::advance_stamp(const Rule& rule) {
  Pattern next = advanced(stamp_to_run(rule), 1).cells;
  if (next.empty()) throw Error("the stamp dies in its next generation");
  settings_.stamp.cells = std::move(next);
  ++settings_.stamp.generations;
}

void Toolbox::rewind_stamp(const Rule& rule) {
  World world = stamp_to_run(rule);
  Stamp& stamp = settings_.stamp;
  if (stamp.generations > stamp.earliest_generations) {
    world.cells = stamp.earliest_cells;
    world.generation = floor_mod(stamp.earliest_generations, 2);
    stamp.cells = advanced(world, stamp.generations - 1 - stamp.earliest_generations).cells;
  } else if (const std::optional<Pattern> before = previous_phase(world)) {
    stamp.cells = stamp.earliest_cells = *before;
    --stamp.earliest_generations;
  } else {
    throw Error("only a spaceship or an oscillator can be taken back past where it began");
  }
  --stamp.generations;
}

}  // namespace petri
