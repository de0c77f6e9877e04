#pragma once

#include <string>

#include "base/big_count.h"

namespace petri {

// "1,234,567", or when that would be too long for a label or a message, "1.2346e30".
std::string short_count(const BigCount& count);

}  // namespace petri
