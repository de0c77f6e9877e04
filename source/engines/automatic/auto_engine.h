#pragma once

#include <memory>

#include "engines/choice.h"

namespace petri {

// Moves a bounded board between the byte and packed engines by the size of the steps asked for.
// Both must run the rule and board.
std::unique_ptr<Engine> make_auto_board_engine(const EngineSetup& setup);
EngineKind first_engine_for_board(const Rule& rule, const Topology& topology);

// Moves a two-state pattern on the plane between HashLife and an engine that steps every
// generation, by timing them.
std::unique_ptr<Engine> make_auto_plane_engine(const EngineSetup& setup);

}  // namespace petri
