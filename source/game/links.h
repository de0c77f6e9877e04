#pragma once

#include <string>
#include <string_view>

#include "engines/catalogue.h"
#include "game/game_options.h"
#include "life/new_board.h"

namespace petri {

// The fragment of a link to a board, as docs/files.md describes it. Links are kept and passed on,
// so each form must open for ever.

// Throws an Error if there are too many cells for a link, or Cancelled.
std::string link_to_pattern(const World& world, const PatternInfo& info,
                            const Checkpoint& checkpoint = {});
std::string link_to_soup(const Soup& soup, const Rule& rule, const Topology& topology);

// The same link, for a board that opens paused.
std::string paused_link(const std::string& fragment);

// Throws an Error that says what is wrong with it, also if the board would not fit in memory.
NewBoard board_of_link(std::string_view fragment, const EngineOptions& engine);
// Starts the game on that board, as a flag would. A broken link is only a warning.
void follow_link(std::string_view fragment, GameOptions& options);

}  // namespace petri
