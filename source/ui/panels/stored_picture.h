#pragma once

#include "life/new_board.h"
#include "render/picture.h"

namespace petri {

// A square picture of a board that stays in its file, which is read a part at a time. If the
// checkpoint stops that, it is a close view of the first part instead, or Cancelled if there was
// none. Later drawings are laid over the cells without running the board up to them. A board that
// would be one flat shade gets the close view too.
Picture picture_of_stored(const StoredBoard& board, const Rule& rule, int side_pixels,
                          const Look& look, const Checkpoint& checkpoint);

}  // namespace petri
