#include "storage/recent_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/text.h"
#include "storage/folder_lock.h"

namespace petri {
namespace {

bool is_ordinary_file(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::is_regular_file(as_path(path), unknown);
}

std::vector<std::string> read_recent_list(const std::string& list_path) {
  constexpr std::size_t max_list_bytes = 1 << 20;
  std::string text;
  failure_of([&] { text = read_file(list_path, max_list_bytes); });
  const std::vector<std::string_view> lines = split(text, "\n");
  return {lines.begin(), lines.end()};
}

}  // namespace

void RecentFiles::add(const std::string& path) const {
  // Paths that lead nowhere stay listed, since another game may see files that this one does not.
  constexpr std::size_t max_listed_paths = 100;
  if (folder_.empty() || !is_ordinary_file(path) || path.find('\n') != std::string::npos) return;
  const std::string newest = full_path(path);
  failure_of([&] {
    const FolderLock turn(folder_);
    std::vector<std::string> list = read_recent_list(list_path());
    if (!list.empty() && list.front() == newest) return;
    std::erase(list, newest);
    list.insert(list.begin(), newest);
    list.resize(std::min(list.size(), max_listed_paths));
    write_file(list_path(), fmt::format("{}\n", fmt::join(list, "\n")));
  });
}

std::vector<std::string> RecentFiles::paths() const {
  constexpr std::size_t max_paths = 20;
  std::vector<std::string> list;
  for (const std::string& path : read_recent_list(list_path())) {
    if (list.size() < max_paths && is_ordinary_file(path)) list.push_back(path);
  }
  return list;
}

}  // namespace petri
