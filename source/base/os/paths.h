#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace petri {

// Paths are kept as UTF-8 strings. Each must pass through this on its way to std::filesystem, which
// on Windows would take a string for some other encoding. Its string() is UTF-8 everywhere.
std::filesystem::path as_path(const std::string& utf8);

// Absolute, counted from `base` or else the working folder, and without "." or "..". On Windows,
// std::filesystem's own would turn a network path into one on the present drive.
std::string full_path(const std::string& path, const std::string& base = ".");

// As std::filesystem::last_write_time, which on Windows gives only whole seconds.
std::filesystem::file_time_type written_time(const std::filesystem::path& path,
                                             std::error_code& failure);

}  // namespace petri
