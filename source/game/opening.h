#pragma once

#include "game/modes/ambient.h"

namespace petri {

// What the first screen needs.
struct OpeningParts {
  const ProgramParts& program;
  Workspace& workspace;
  SceneShow& scenes;
  Ambient& ambient;
};

// Opens what `options` asks for, or else the tabs of the last plain start, or else the opening
// scene, and greets the player. It takes the boards out of `options`. Throws an Error if one of
// those cannot be made.
void open_first_boards(const OpeningParts& parts, GameOptions& options,
                       const Checkpoint& checkpoint);

}  // namespace petri
