#pragma once

#include <string>
#include <string_view>

namespace petri {

// A name that stays in its folder, is not hidden, and is allowed on the common file systems.
std::string safe_file_stem(std::string_view name);

}  // namespace petri
