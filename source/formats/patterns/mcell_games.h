#pragma once

#include <string_view>

#include "life/rule.h"

// MCell calls a family of rules a game, and has a notation for each.
namespace petri {

// Whether Rule::parse reads the rules of this game as they are. No game at all means Life.
bool has_usual_spelling(std::string_view game);

// The rule of any other game, in the family of Petri's that behaves the same. Throws an Error that
// names the game and the rule.
Rule rule_of_mcell_game(std::string_view game, std::string_view rule);

}  // namespace petri
