#pragma once

#include <filesystem>
#include <string>

namespace petri {

// Paths are kept as UTF-8 strings. Each must pass through this on its way to std::filesystem, which
// on Windows would take a string for some other encoding. Its string() is UTF-8 everywhere.
std::filesystem::path as_path(const std::string& utf8);

// Absolute, counted from `base` or else the working folder, and without "." or "..". On Windows,
// std::filesystem's own would turn a network path into one on the present drive.
std::string full_path(const std::string& path, const std::string& base = ".");

}  // namespace petri
