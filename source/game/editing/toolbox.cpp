#include "game/editing/toolbox.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

#include "engines/catalogue.h"

namespace petri {

void Toolbox::choose(Tool tool) {
  if (tool == Tool::Stamp && settings_.stamp.cells.empty()) return;
  if (!holds_stamp()) before_stamp_ = settings_.tool;
  if ((tool == Tool::Eraser) != (settings_.tool == Tool::Eraser))
    std::swap(settings_.brush_size, other_brush_size_);
  settings_.tool = tool;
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

bool Toolbox::drop_stamp() {
  if (!holds_stamp()) return false;
  choose(before_stamp_);
  return true;
}

void Toolbox::transform(Transform transform, Grid grid) {
  if (holds_stamp()) {
    Pattern& cells = settings_.stamp.cells;
    cells = grid == Grid::Hexagonal ? transformed_as_hexagons(cells, transform)
                                    : transformed(cells, transform);
  } else {
    settings_.heading = transformed(settings_.heading, transform);
  }
}

void Toolbox::advance_stamp(const Rule& rule) {
  constexpr double max_blocks = 4096;
  if (tool() == Tool::Glider) pick_up({"Glider", glider(settings_.heading)});
  Stamp& stamp = settings_.stamp;
  if (stamp.cells.block_count() * rule.reach() * rule.reach() > max_blocks) {
    throw Error(
        "the stamp, or the rule's range, is too large to advance it in the hand; stamp it and step "
        "the board");
  }
  const World world{rule, Topology::plane(), static_cast<std::uint64_t>(stamp.generations),
                    fitted_to_rule(stamp.cells, rule)};
  const std::unique_ptr<Engine> engine = make_engine(world, EngineOptions());
  engine->advance(1, {});
  Pattern next = engine->snapshot().cells;
  if (next.empty()) throw Error("the stamp dies in its next generation");
  stamp.cells = std::move(next);
  ++stamp.generations;
}

}  // namespace petri
