#include <memory>

#include "engines/byte_grid/byte_board.h"
#include "engines/byte_grid/byte_plane.h"
#include "engines/catalogue.h"

namespace petri {

const EngineType byte_engine{
    .name = "byte",
    .takes = "any rule on any board",
    .runs = [](const Rule& /*rule*/, const Topology& /*topology*/) { return true; },
    .make = [](const EngineSetup& setup) -> std::unique_ptr<Engine> {
      if (setup.topology.is_bounded()) return std::make_unique<ByteBoard>(setup);
      return std::make_unique<BytePlane>(setup);
    },
    .filled_board_bytes =
        [](const EngineSetup& setup) {
          return ByteGrid::memory_bytes(setup.topology.size, setup.rule.reach());
        },
    .bottleneck = EngineType::Bottleneck::MemoryCopy};

}  // namespace petri
