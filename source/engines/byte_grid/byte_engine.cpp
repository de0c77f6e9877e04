#include "engines/byte_grid/byte_engine.h"

#include "engines/byte_grid/byte_board.h"
#include "engines/byte_grid/byte_plane.h"

namespace petri {

std::unique_ptr<Engine> make_byte_engine(EngineSetup setup) {
  if (setup.topology.is_bounded()) return std::make_unique<ByteBoard>(std::move(setup));
  return std::make_unique<BytePlane>(std::move(setup));
}

double byte_board_memory_bytes(const Topology& topology) {
  return ByteGrid::memory_bytes(topology.size);
}

}  // namespace petri
