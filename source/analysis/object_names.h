#pragma once

#include <optional>
#include <string>

#include "analysis/analysis.h"

namespace petri::analysis {

// Of an object of the library, or another that is common in Conway's Life. It keeps its name under
// any other rule in which it has the same code.
std::optional<std::string> name_of_apgcode(const std::string& apgcode);
// Of a gun, puffer or methuselah of the library, in any orientation. The first two may be in any
// phase of their first few periods.
std::optional<std::string> name_of_pattern(const World& world, const Identity& identity);

}  // namespace petri::analysis
