#pragma once

#include <string>
#include <utility>
#include <vector>

namespace petri {

// The pattern files that were last opened or saved, as a path a line in the state folder. It is
// only a convenience, so nothing here throws.
class RecentFiles {
 public:
  explicit RecentFiles(std::string state_folder) : folder_(std::move(state_folder)) {}

  void add(const std::string& path) const;
  // Those that still exist, newest first.
  std::vector<std::string> paths() const;

 private:
  std::string list_path() const { return folder_ + "/recent-files"; }

  std::string folder_;
};

}  // namespace petri
