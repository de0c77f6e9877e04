#include "engines/automatic/auto_engine.h"

namespace petri {
namespace {

std::unique_ptr<Engine> make_auto_engine(const EngineSetup& setup) {
  if (hashlife_engine.runs(setup.rule, setup.topology)) return make_auto_plane_engine(setup);
  const EngineType* const direct = direct_engine_for(setup.rule, setup.topology);
  const bool has_choice = direct == &packed_engine && setup.topology.is_bounded();
  return has_choice ? make_auto_board_engine(setup) : direct->make(setup);
}

}  // namespace

const EngineType auto_engine{.name = "auto",
                             .takes = "what any of the others does",
                             .runs =
                                 [](const Rule& rule, const Topology& topology) {
                                   return direct_engine_for(rule, topology)->runs(rule, topology);
                                 },
                             .make = make_auto_engine,
                             .filled_board_bytes =
                                 [](const EngineSetup& setup) {
                                   return first_engine_for_board(setup)->filled_board_bytes(setup);
                                 }};

}  // namespace petri
