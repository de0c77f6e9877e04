#include "base/os/folders.h"

#include <fmt/format.h>

#include <filesystem>

#include <cerrno>
#include "base/os/paths.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {
namespace {

constexpr std::string_view temporary_prefix = ".petri-";

bool is_abandoned_temporary(std::string_view name) {
  if (!name.starts_with(temporary_prefix) || !name.ends_with(".tmp")) return false;
  name.remove_prefix(temporary_prefix.size());
  const int process_id = parse_number<int>(name.substr(0, name.find('-'))).value_or(0);
  return process_id > 0 && os::process_has_ended(process_id);
}

}  // namespace

std::string os::temporary_name(int attempt) {
  return fmt::format("{}{}-{}.tmp", temporary_prefix, this_process_id(), attempt);
}

void make_folders(const std::string& path) {
  std::filesystem::path made;
  for (const std::filesystem::path& name : as_path(path)) {
    made /= name;
    std::error_code unknown;
    // A drive, or the server of a network path, is nothing to make.
    if (!made.has_relative_path() || std::filesystem::is_directory(made, unknown) ||
        os::make_private_folder(made.string())) {
      continue;
    }
    if (errno == EEXIST && std::filesystem::is_directory(made, unknown)) continue;
    if (errno == EEXIST) errno = ENOTDIR;
    throw os::file_error("make the folder", path);
  }
}

void remove_abandoned_temporaries(const std::string& folder) {
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry(as_path(folder), ignored), end; entry != end;
       entry.increment(ignored)) {
    if (is_abandoned_temporary(entry->path().filename().string())) {
      std::filesystem::remove(entry->path(), ignored);
    }
  }
}

}  // namespace petri
