#pragma once

#include <string>
#include <string_view>

namespace petri {

// The path of a folder that another program has installed, such as "golly/Patterns", by the XDG
// base directory rules. Empty if there is none.
std::string find_shared_data(std::string_view folder);

}  // namespace petri
