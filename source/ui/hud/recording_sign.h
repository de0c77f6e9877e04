#pragma once

#include "game/commands/command_runner.h"
#include "ui/widgets/widgets.h"

namespace petri {

class Recorder;

// While there is a recording: how long it is, in the top right corner of `area`. A click ends it.
// Returns the room that it took.
Box show_recording_sign(Widgets& ui, CommandRunner& commands, const Recorder& recorder, Box area);

}  // namespace petri
