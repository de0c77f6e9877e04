#include "storage/recent_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/folders.h"
#include "base/os/paths.h"

namespace petri {

void RecentFiles::add(const std::string& path) const {
  constexpr std::size_t max_paths = 20;
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(as_path(path), unknown) ||
      path.find('\n') != std::string::npos)
    return;
  std::vector<std::string> list = paths();
  const std::string newest = full_path(path);
  if (!list.empty() && list.front() == newest) return;
  std::erase(list, newest);
  list.insert(list.begin(), newest);
  list.resize(std::min(list.size(), max_paths));
  failure_of([&] {
    make_folders(folder_);
    write_file(list_path(), fmt::format("{}\n", fmt::join(list, "\n")));
  });
}

std::vector<std::string> RecentFiles::paths() const {
  constexpr std::size_t max_list_bytes = 1 << 20;
  std::istringstream lines;
  failure_of([&] { lines.str(read_file(list_path(), max_list_bytes)); });
  std::vector<std::string> list;
  std::error_code unknown;
  for (std::string path; std::getline(lines, path);) {
    if (std::filesystem::is_regular_file(as_path(path), unknown)) list.push_back(path);
  }
  return list;
}

}  // namespace petri
