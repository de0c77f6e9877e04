#pragma once

#include <cstddef>
#include <vector>

#include "analysis/cycle_finder.h"
#include "analysis/shape.h"

namespace petri::analysis {

// Of objects that keep pace and each repeat alone, the places in the list of those that at some
// time touch the first, or with it bring about what none would alone. That may take three, as a
// birth does. Only the cells round the first are looked at, however large the others are.
std::vector<std::size_t> contacts_of_first(const std::vector<PlacedObject>& objects,
                                           CycleFinder& stepper, bool from_odd_generation);

}  // namespace petri::analysis
