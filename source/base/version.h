#pragma once

#include <string_view>

namespace petri {

// Such as "3.0.0".
std::string_view program_version();

}  // namespace petri
