#include "engines/catalogue.h"

#include <fmt/format.h>
#include <cstdint>

#include "base/os/memory.h"
#include "base/text.h"
#include "engines/limits.h"
#include "life/parts.h"
#include "life/rules/life_like.h"

namespace petri {
namespace {

EngineSetup setup_for(const World& world, const EngineOptions& options) {
  return {world.rule, world.topology, world.generation, options.workers,
          options.memory_budget_bytes};
}

void require_runs(const EngineType& type, const World& world) {
  if (type.runs(world.rule, world.topology)) return;
  throw Error(fmt::format("the {} engine cannot run {}{}: it takes {}", type.name,
                          full_rule_name(world.rule, world.topology),
                          world.topology.is_plane() ? " on the unbounded plane" : "", type.takes),
              &type == &auto_engine ? Obstacle::None : Obstacle::ForcedEngine);
}

}  // namespace

const EngineType* find_engine(std::string_view name) {
  const auto found = std::ranges::find(engine_types, name, &EngineType::name);
  return found == engine_types.end() ? nullptr : *found;
}

const EngineType* direct_engine_for(const Rule& rule, const Topology& topology) {
  return packed_engine.runs(rule, topology) ? &packed_engine : &byte_engine;
}

// The packed engine gathers what is awake for every burst, one plane at a time and with more work
// at every seam. A single generation repays that only with one plane and much to skip.
const EngineType* engine_for_single_steps(const Rule& rule, const Topology& topology) {
  constexpr double small_board_cells = 256 * 256;
  const bool is_roomy = topology.is_plane() || topology.size.area() > small_board_cells;
  return is_roomy && rule.states() == 2 && rule.as<LifeLike>() != nullptr ? &packed_engine
                                                                          : &byte_engine;
}

const EngineType* leaping_engine_for(const Rule& rule, const Topology& topology) {
  return hashlife_engine.runs(rule, topology) ? &hashlife_engine : nullptr;
}

const EngineType* engine_for_trials() {
  return &byte_engine;
}

const EngineType* engine_on_device() {
  const auto found = std::ranges::find_if(
      engine_types, [](const EngineType* type) { return type->device != nullptr; });
  return found == engine_types.end() ? nullptr : *found;
}

std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                    const Checkpoint& checkpoint) {
  checkpoint.throw_if_stopped(0);
  require_runs(*options.type, world);
  std::unique_ptr<Engine> engine = options.type->make(setup_for(world, options));
  paste_in_parts(*engine, world.cells, Blend::Or, checkpoint);
  return engine;
}

std::unique_ptr<Engine> make_engine(const World& world, const Soup& soup,
                                    const EngineOptions& options, const Checkpoint& checkpoint) {
  require_runs(*options.type, world);
  if (soup.density() > 0 && world.topology.is_bounded())
    require_room_for_soup(world.rule, world.topology, options);
  std::unique_ptr<Engine> engine = options.type->make(setup_for(world, options));
  engine->fill(soup, checkpoint);
  return engine;
}

void advance_fully(Engine& engine, const BigCount& generations, const Checkpoint& checkpoint) {
  const BigCount goal = engine.generation() + generations;
  engine.advance(generations, checkpoint);
  if (engine.generation() != goal && !engine.stats().population.is_zero()) throw Cancelled();
}

World advanced(const World& world, std::uint64_t generations, const EngineOptions& options,
               const Checkpoint& checkpoint) {
  if (generations == 0) return world;
  const std::unique_ptr<Engine> engine = make_engine(world, options, checkpoint.stage(0, 0.5));
  advance_fully(*engine, generations, checkpoint.stage(0.5, 1));
  return engine->snapshot();
}

std::uint64_t free_bytes_for(const EngineType& type) {
  return type.device != nullptr ? type.device().free_bytes : available_memory_bytes();
}

double soup_memory_bytes(const Rule& rule, const Topology& topology, const EngineOptions& options) {
  const EngineType& type = options.type->runs(rule, topology) ? *options.type : auto_engine;
  return type.filled_board_bytes(setup_for({rule, topology}, options));
}

void require_room_for_soup(const Rule& rule, const Topology& topology,
                           const EngineOptions& options) {
  const double bytes = soup_memory_bytes(rule, topology, options);
  const std::string what = fmt::format("a {}x{} soup", topology.size.width, topology.size.height);
  require_budget(bytes, options.memory_budget_bytes, what);
  if (options.type->device == nullptr) require_memory(bytes, what, "try a smaller size");
}

}  // namespace petri
