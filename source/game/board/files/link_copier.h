#pragma once

#include "game/board/board.h"

namespace petri {

enum class LinkForm { Address, EmbedCode };

// Puts a link to the selection, or without one to the board, on the clipboard. A soup that has not
// been drawn on is linked by its seed, however large it is.
void copy_link(LinkForm form, Board& board, Host& host, Messages& messages);

}  // namespace petri
