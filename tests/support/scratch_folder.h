#pragma once

#include <string>
#include <string_view>

#include "base/os/paths.h"

namespace petri {

// A new empty folder that is removed, with all in it, when this goes out of scope. Its name is
// not ASCII, which finds any path that misses as_path() on Windows.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ + "/" + std::string(name); }

 private:
  std::string path_;
};

}  // namespace petri
