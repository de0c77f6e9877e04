#include "base/os/shared_data.h"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "base/os/folders.h"

namespace petri {

std::string find_shared_data(std::string_view folder) {
  const char* const chosen = std::getenv("XDG_DATA_DIRS");
  std::istringstream roots(user_folder(UserFolder::Data) + ":" + (chosen != nullptr ? chosen : "") +
                           ":/usr/local/share:/usr/share");
  for (std::string root; std::getline(roots, root, ':');) {
    std::string path = root + "/" + std::string(folder);
    if (root.starts_with('/') && access(path.c_str(), R_OK | X_OK) == 0) return path;
  }
  return {};
}

}  // namespace petri
