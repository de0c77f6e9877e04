#pragma once

#include <string>

namespace petri {

// One page for the whole program, no wider than 80 columns.
std::string help_text();

// "petri 1.0.0 (AVX2)", and a line end.
std::string version_text();

}  // namespace petri
