// The files are in the page's memory. ui/platform/web/site/storage.js keeps those below /home from
// one visit to the next.

#include "base/os/folders.h"

#include <string>
#include <string_view>
#include <vector>

#include <sys/stat.h>
#include <unistd.h>

#include "base/os/shared_data.h"
#include "base/os/system.h"

namespace petri {

std::string user_folder(UserFolder which) {
  if (which == UserFolder::Config) return "/home/config";
  if (which == UserFolder::State) return "/home/state";
  return which == UserFolder::Data ? "/home/data" : "/home";
}

std::vector<std::string> drives() {
  return {};
}

std::string find_shared_data(std::string_view /*folder*/) {
  return {};
}

bool os::make_private_folder(const std::string& path) {
  return mkdir(path.c_str(), 0700) == 0;
}

// The page makes this file if another tab was open before it.
FileLock::FileLock(const std::string& /*path*/)
    : held_elsewhere_(access("/another-tab", F_OK) == 0) {}

FileLock::~FileLock() {
  static_cast<void>(descriptor_);
}

}  // namespace petri
