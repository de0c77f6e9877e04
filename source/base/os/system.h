#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/os/memory.h"

// Only for base/os. A .cpp file beside these headers serves every system. The folder of the system
// being built, which CMake picks, defines all else that they declare.
namespace petri::os {

// From the system's folder:

// In binary mode. Null, with errno set, if it cannot be opened.
std::FILE* open_for_reading(const std::string& path);
// For this user alone. False, with errno set, if it cannot be made.
bool make_private_folder(const std::string& path);
int this_process_id();
bool process_has_ended(int process_id);
// Zeroed and page-aligned, or null if the system refuses.
void* map_pages(std::size_t bytes, Pages::Use use);
void unmap_pages(void* start, std::size_t bytes);

// For the system's folder:

// "cannot VERB NAME: CAUSE", with the cause that errno gives.
FileError file_error(std::string_view verb, std::string_view name);

// A name for a SafeFile's temporary file that remove_abandoned_temporaries() knows.
std::string temporary_name(int attempt);

}  // namespace petri::os
