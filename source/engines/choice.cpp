#include "engines/choice.h"

#include "engines/byte_grid/byte_engine.h"
#include "engines/hashlife/hashlife_engine.h"

namespace petri {
namespace {

std::unique_ptr<Engine> make_empty_engine(const World& world, const EngineOptions& options) {
  const auto make = options.kind == EngineKind::HashLife ? make_hashlife_engine : make_byte_engine;
  return make(
      {world.rule, world.topology, world.generation, options.workers, options.memory_budget_bytes});
}

}  // namespace

std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                    const Checkpoint& checkpoint) {
  checkpoint.throw_if_stopped(0);
  std::unique_ptr<Engine> engine = make_empty_engine(world, options);
  engine->paste(world.cells, Blend::Or);
  return engine;
}

std::unique_ptr<Engine> make_engine(const World& world, const Soup& soup,
                                    const EngineOptions& options, const Checkpoint& checkpoint) {
  std::unique_ptr<Engine> engine = make_empty_engine(world, options);
  engine->fill(soup, checkpoint);
  return engine;
}

double soup_memory_bytes(const Rule& /*rule*/, const Topology& topology, EngineKind /*kind*/) {
  return byte_board_memory_bytes(topology);
}

}  // namespace petri
