#include "engines/choice.h"

#include <fmt/core.h>

#include "base/os/memory.h"
#include "base/text.h"
#include "engines/automatic/auto_engine.h"
#include "engines/byte_grid/byte_engine.h"
#include "engines/catalogue.h"
#include "engines/packed/packed_engine.h"

namespace petri {
namespace {

std::unique_ptr<Engine> make_chosen_engine(const World& world, const EngineOptions& options) {
  const EngineSetup setup{world.rule, world.topology, world.generation, options.workers,
                          options.memory_budget_bytes};
  if (options.kind != EngineKind::Auto) return make_empty_engine(options.kind, setup);
  if (engine_runs(EngineKind::HashLife, world.rule, world.topology)) {
    return make_auto_plane_engine(setup);
  }
  return engine_runs(EngineKind::Packed, world.rule, world.topology)
             ? make_auto_board_engine(setup)
             : make_empty_engine(EngineKind::Byte, setup);
}

void require_room_for_soup(const World& world, const EngineOptions& options) {
  const double bytes = soup_memory_bytes(world.rule, world.topology, options.kind);
  const auto budget = static_cast<double>(options.memory_budget_bytes);
  const CellSize size = world.topology.size;
  const std::string what = fmt::format("a {}x{} soup", size.width, size.height);
  if (budget != 0 && bytes > budget) {
    throw MemoryError(fmt::format("{} needs {} and the memory budget is {}; raise --memory", what,
                                  format_bytes(bytes), format_bytes(budget)));
  }
  require_memory(bytes, what, "try a smaller size");
}

}  // namespace

std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                    const Checkpoint& checkpoint) {
  checkpoint.throw_if_stopped(0);
  std::unique_ptr<Engine> engine = make_chosen_engine(world, options);
  engine->paste(world.cells, Blend::Or);
  return engine;
}

std::unique_ptr<Engine> make_engine(const World& world, const Soup& soup,
                                    const EngineOptions& options, const Checkpoint& checkpoint) {
  if (soup.density() > 0 && engine_runs(options.kind, world.rule, world.topology)) {
    require_room_for_soup(world, options);
  }
  std::unique_ptr<Engine> engine = make_chosen_engine(world, options);
  engine->fill(soup, checkpoint);
  return engine;
}

double soup_memory_bytes(const Rule& rule, const Topology& topology, EngineKind kind) {
  if (kind == EngineKind::Auto) kind = first_engine_for_board(rule, topology);
  return kind == EngineKind::Packed ? packed_board_memory_bytes(topology)
                                    : byte_board_memory_bytes(topology);
}

}  // namespace petri
