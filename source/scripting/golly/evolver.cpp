#include "scripting/golly/evolver.h"

#include <utility>

#include "life/parts.h"

namespace petri {

Pattern Evolver::evolved(const World& world, std::uint64_t generations) {
  if (generations == 0 || world.cells.empty()) return world.cells;
  std::unique_ptr<Engine> engine = std::move(engine_);  // So that a failure discards it.
  if (engine && engine->rule() == world.rule && engine->topology() == world.topology &&
      (!world.rule.alternates() || engine->generation().is_odd() == world.generation.is_odd())) {
    paste_in_parts(*engine, world.cells, Blend::Or, checkpoint_);
  } else {
    engine = make_engine(world, options_, checkpoint_);
  }
  advance_fully(*engine, generations, checkpoint_);
  const CellRect bounds = engine->bounds();
  Pattern cells = copy_in_parts(*engine, bounds, checkpoint_);
  engine->clear(bounds);
  engine_ = std::move(engine);
  return cells;
}

}  // namespace petri
