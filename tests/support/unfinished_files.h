#pragma once

#include <sys/types.h>

#include <algorithm>
#include <filesystem>
#include <string>

namespace petri {

// Whether the process has written to a file in the folder that it has yet to give its name.
inline bool is_writing_in(pid_t process, const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code ended;
  std::error_code gone;
  for (fs::directory_iterator open("/proc/" + std::to_string(process) + "/fd", ended), end;
       open != end; open.increment(ended)) {
    const std::string path = fs::read_symlink(open->path(), gone).string();
    const bool is_temporary = path.ends_with(" (deleted)") || path.ends_with(".tmp");
    if (path.starts_with(folder) && is_temporary && fs::file_size(open->path(), gone) > 0 && !gone)
      return true;
  }
  return false;
}

}  // namespace petri
