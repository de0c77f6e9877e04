#include "base/os/folders.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>

#include "base/os/paths.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {
namespace {

constexpr std::string_view temporary_prefix = ".petri-";

// False, with errno set, on failure.
bool make_with_parents(const std::filesystem::path& folder) {
  std::error_code unknown;
  if (folder.empty() || std::filesystem::is_directory(folder, unknown) ||
      os::make_private_folder(folder.string()))
    return true;
  if (errno == ENOENT && folder.has_relative_path() && make_with_parents(folder.parent_path()) &&
      os::make_private_folder(folder.string())) {
    return true;
  }
  if (errno != EEXIST) return false;
  const bool is_folder = std::filesystem::is_directory(folder, unknown);
  errno = ENOTDIR;
  return is_folder;
}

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
  if (!make_with_parents(as_path(path))) throw os::file_error("make the folder", path);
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
