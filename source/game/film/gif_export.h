#pragma once

#include <string>

#include "base/checkpoint.h"

namespace petri {

class Board;
struct ProgramParts;

// A GIF of what is to come in the board's selection, or without one in its view. A copy of the
// board is played for it, at the board's own speed and with its feeding. The outcome comes as a
// message.
void export_gif(Board& board, const ProgramParts& program, const std::string& path);
// The same of the view, for the exit: it waits, and throws an Error.
void export_gif_now(Board& board, const ProgramParts& program, const std::string& path,
                    const Checkpoint& checkpoint);

}  // namespace petri
