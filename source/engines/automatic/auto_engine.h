#pragma once

#include "engines/catalogue.h"

namespace petri {

// Moves a bounded board between the byte and packed engines by the size of the steps asked for.
// Both must run the rule and board.
std::unique_ptr<Engine> make_auto_board_engine(const EngineSetup& setup);
// One that has room within the budget, if either has.
const EngineType* first_engine_for_board(const EngineSetup& setup);

// Moves a pattern on the plane between HashLife and an engine that steps every generation, by
// timing them.
std::unique_ptr<Engine> make_auto_plane_engine(const EngineSetup& setup);

}  // namespace petri
