#pragma once

#include <string_view>

#include "formats/pattern_file.h"

namespace petri {

// Warns if a LifeViewer script in the comments would add cells, which Petri does not do. `name`
// stands for the file.
void warn_of_script_cells(LoadedPattern& loaded, std::string_view name);

}  // namespace petri
