#pragma once

#include <cstdint>

#include "life/rule.h"

namespace petri {

// Whether a soup under this rule neither dies, freezes nor turns to noise.
bool is_lively(const Rule& rule);
// A random Life-like or Generations rule that is lively.
Rule lively_rule(std::uint64_t seed);

}  // namespace petri
