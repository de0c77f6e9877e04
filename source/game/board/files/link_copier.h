#pragma once

#include "game/board/editing/selector.h"
#include "game/host.h"
#include "game/messages.h"

namespace petri {

// Puts a link to the selection, or without one to the board, on the clipboard. A soup that has not
// been drawn on is linked by its seed, however large it is.
void copy_link(Host& host, Runner& runner, const Selector& selector, Messages& messages,
               bool is_paused);

}  // namespace petri
