#pragma once

#include "game/workspace/board_list.h"

namespace petri {

// Hands the player one zip file with every board, open or kept, and their own patterns and rules.
// The outcome comes as a message.
void download_all_boards(const BoardList& list, Workspace& workspace, Tasks& tasks,
                         const ProgramParts& program);

}  // namespace petri
