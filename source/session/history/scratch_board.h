#pragma once

#include <memory>
#include <string>

#include "life/new_board.h"
#include "life/parts.h"

namespace petri {

// Writes the cells to a file in `folder` that has no name, and so goes with the result or with the
// process. Throws a FileError, also if that would leave the disk nearly full, or Cancelled.
std::shared_ptr<const StoredBoard> stored_in_scratch_file(const BoardSource& board,
                                                          const std::string& folder,
                                                          const Checkpoint& checkpoint);

}  // namespace petri
