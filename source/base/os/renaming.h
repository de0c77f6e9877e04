#pragma once

#include <filesystem>
#include <system_error>

namespace petri {

// Replaces any file that has the new name. On Windows it waits a moment for another program to let
// go of either. Returns what went wrong, if anything.
std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace petri
