#pragma once

#include "life/pattern.h"

namespace petri {

// In state 1, each cell whose state is not the same in both.
Pattern differences(const Pattern& one, const Pattern& other);

}  // namespace petri
