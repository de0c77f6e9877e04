#pragma once

#include <string>
#include <string_view>

namespace petri {

// Changes the name that a pattern file gives itself, if it gives one. A text is edited and not
// written afresh, so whatever else it holds stays, even what Petri cannot read. Throws an Error,
// with the file as it was.
void set_name_in_file(const std::string& path, std::string_view name);

}  // namespace petri
