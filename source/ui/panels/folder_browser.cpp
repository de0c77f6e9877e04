#include "ui/panels/folder_browser.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/text.h"

namespace petri {

bool is_folder(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::is_directory(as_path(path), unknown);
}

bool is_plain_file(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::is_regular_file(as_path(path), unknown);
}

std::string_view name_in_path(std::string_view path) {
  return path.substr(folder_in_path(path).size());
}

std::string_view folder_in_path(std::string_view path) {
  return path.substr(0, path.find_last_of(path_separators) + 1);
}

FolderBrowser::FolderBrowser(const std::string& path, NameTest lists_file)
    : lists_file_(std::move(lists_file)) {
  std::error_code gone;
  current_folder_ = std::filesystem::current_path(gone).string();
  if (gone) current_folder_ = user_folder(UserFolder::Home);
  enter(folder_in_path(path));
}

std::string FolderBrowser::resolve(std::string_view text) const {
  // As a file manager copies it.
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))
    text = text.substr(1, text.size() - 2);
  const bool from_home =
      text == "~" || (text.starts_with('~') && folder_in_path(text.substr(1, 1)).size() == 1);
  const std::string typed =
      from_home ? user_folder(UserFolder::Home).append(text.substr(1)) : std::string(text);
  const std::filesystem::path path = as_path(full_path(typed, current_folder_));
  return (path.has_filename() ? path : path.parent_path()).string();
}

std::string FolderBrowser::path_of(const Entry& entry) const {
  if (!entry.path.empty()) return entry.path;
  return resolve((as_path(listed_folder_) / as_path(entry.name)).string());
}

void FolderBrowser::enter(std::string_view folder) {
  current_folder_ = resolve(folder);
  type("", false);
}

void FolderBrowser::type(std::string_view text, bool filters) {
  const std::string_view name = name_in_path(text);
  const std::string folder = resolve(folder_in_path(text));
  if (std::exchange(listed_folder_, folder) != folder) read_folder();

  const std::string wanted = filters ? lower_case(name) : "";
  entries_.clear();
  if (wanted.empty() && as_path(folder).has_relative_path()) {
    entries_.push_back({"..", true});
  } else if (wanted.empty()) {
    for (const std::string& drive : drives()) {
      if (lower_case(drive) != lower_case(folder)) entries_.push_back({drive, true, drive});
    }
  }
  for (const Entry& entry : all_) {
    if (entry.name.starts_with('.') && !name.starts_with('.')) continue;
    if (lower_case(entry.name).find(wanted) != std::string::npos) entries_.push_back(entry);
  }
}

void FolderBrowser::read_folder() {
  std::vector<std::pair<std::string, Entry>> found;  // With the key that each is sorted by.
  std::error_code failure;
  std::error_code unknown;
  for (std::filesystem::directory_iterator item(as_path(listed_folder_), failure), end;
       !failure && item != end; item.increment(failure)) {
    const Entry entry{item->path().filename().string(), item->is_directory(unknown)};
    // Reading a pipe or a device for its preview might never end.
    if (entry.is_folder || (item->is_regular_file(unknown) && lists_file_(entry.name))) {
      found.emplace_back((entry.is_folder ? "0" : "1") + lower_case(entry.name), entry);
    }
  }
  problem_ = failure ? "This folder cannot be read: " + lower_case(failure.message()) : "";
  std::ranges::sort(found, {}, &std::pair<std::string, Entry>::first);
  all_.clear();
  for (auto& [key, entry] : found) all_.push_back(std::move(entry));
}

}  // namespace petri
