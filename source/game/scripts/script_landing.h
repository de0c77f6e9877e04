#pragma once

#include <vector>

#include "game/scripts/script_outcome.h"
#include "game/workspace/workspace.h"

namespace petri {

// The tabs that a script began with, and the layers that it was given for them.
struct ScriptOrigins {
  std::vector<TabPointer> tabs;
  Layers layers;

  Board& front() const { return *tabs[layers.current_index]->board; }
};

// Leaves out the stress test's tab.
ScriptOrigins origins_in(const Workspace& workspace);

// For a board that takes the place of this one: paused, and no scene's.
BoardSetup setup_after_script(const Board& board, const Workspace& workspace);

// Sets about bringing what a script has made into the tabs, as one thing to undo: an edit if that
// is all it takes, and otherwise a regrouping. False if the script has changed no board or tab.
bool land_outcome(const ScriptOutcome& outcome, const ScriptOrigins& origins, Workspace& workspace);

}  // namespace petri
