#include "engines/catalogue.h"

#include <fmt/core.h>

#include "engines/byte_grid/byte_engine.h"
#include "engines/hashlife/hashlife_engine.h"
#include "engines/packed/packed_engine.h"

namespace petri {

bool engine_runs(EngineKind kind, const Rule& rule, const Topology& topology) {
  if (kind == EngineKind::Packed) return packed_engine_runs(rule, topology);
  return kind != EngineKind::HashLife || (rule.states() == 2 && !topology.is_bounded());
}

std::unique_ptr<Engine> make_empty_engine(EngineKind kind, EngineSetup setup) {
  const bool packed = kind == EngineKind::Packed;
  if (!engine_runs(kind, setup.rule, setup.topology)) {
    throw Error(fmt::format(
        "the {} engine cannot run {}: it takes {}; try --engine auto",
        packed ? "packed" : "hashlife", full_rule_name(setup.rule, setup.topology),
        packed ? "two-state B/S rules on a plain torus, within dead edges or on the plane"
               : "two-state rules on the unbounded plane"));
  }
  if (packed) return make_packed_engine(std::move(setup));
  return kind == EngineKind::HashLife ? make_hashlife_engine(std::move(setup))
                                      : make_byte_engine(std::move(setup));
}

}  // namespace petri
