#pragma once

#include <array>

#include "engines/choice.h"
#include "engines/packed/packed_engine.h"

namespace petri {

struct EngineUnderTest {
  const char* name;
  EngineKind kind;
  // The suite gives an engine only the rules and boards that it runs.
  bool (*runs)(const Rule& rule, const Topology& topology);
};

inline constexpr std::array engines_under_test{
    EngineUnderTest{"Byte", EngineKind::Byte, [](const Rule&, const Topology&) { return true; }},
    EngineUnderTest{"Packed", EngineKind::Packed, packed_engine_runs},
    EngineUnderTest{"Auto", EngineKind::Auto, [](const Rule&, const Topology&) { return true; }},
    EngineUnderTest{"HashLife", EngineKind::HashLife,
                    [](const Rule& rule, const Topology& topology) {
                      return rule.states() == 2 && !topology.is_bounded();
                    }},
};

}  // namespace petri
