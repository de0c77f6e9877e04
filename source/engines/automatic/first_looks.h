#pragma once

#include "life/pattern.h"

// What can be told of a pattern before any engine has been timed on it.
namespace petri {

// Whether it has many blocks, with few cells in each.
bool is_thinly_spread(const Pattern& cells);

// Whether laying it out in tiles would be a waste.
bool suits_a_tree(const Pattern& cells);

// Whether it is dense, and not made of parts that repeat, as a dense machine is.
bool looks_like_a_soup(const Pattern& cells);

}  // namespace petri
