#pragma once

#include <iosfwd>

#include "life/world.h"

namespace petri {

// So that a failed expectation shows values rather than bytes.
std::ostream& operator<<(std::ostream& out, const BigCount& count);
std::ostream& operator<<(std::ostream& out, CellPoint cell);
std::ostream& operator<<(std::ostream& out, const CellRect& rect);
std::ostream& operator<<(std::ostream& out, const Pattern& pattern);
std::ostream& operator<<(std::ostream& out, const World& world);

}  // namespace petri
