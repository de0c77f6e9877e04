#pragma once

#include "editor/camera.h"
#include "formats/script/viewer_script.h"
#include "game/board/board_order.h"
#include "game/game_options.h"

// How a board starts if its comments have a LifeViewer script.
namespace petri {

// With the script's speed and following. Flags prevail, and so does whatever the board has brought
// from a link, from the last game or from the board before it.
BoardSetup setup_by_script(BoardSetup setup, const BoardStart& start, const GameOptions& flags);

// The camera that a new board has, with as much of its view changed as the script names.
Camera camera_by_script(const Camera& camera, const ScriptStart& script, const BoardStart& start,
                        double pixels_per_point);

// Such a pace is for that pattern, and not for the board that takes its place.
bool script_names_pace(const PatternInfo& info);

}  // namespace petri
