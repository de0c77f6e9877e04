// The files are in the page's memory. ui/platform/web/site/storage.js keeps those below /home from
// one visit to the next.

#include "base/os/folders.h"

#include <string>
#include <string_view>
#include <vector>

#include <emscripten/em_asm.h>
#include <sys/stat.h>

#include "base/os/shared_data.h"
#include "base/os/system.h"

namespace petri {

std::string user_folder(UserFolder which) {
  if (which == UserFolder::Config) return "/home/config";
  if (which == UserFolder::State) return "/home/state";
  if (which == UserFolder::Videos) return "/Downloads";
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

// EM_ASM calls its argument $0.
#pragma clang diagnostic ignored "-Wdollar-in-identifier-extension"

// ui/platform/web/site/locks.js keeps the claims, on the page's own thread. They need no file.
FileLock::FileLock(const std::string& path)
    : descriptor_(MAIN_THREAD_EM_ASM_INT({ return Module.page.locks.claim(UTF8ToString($0)); },
                                         path.c_str())),
      held_elsewhere_(descriptor_ < 0) {}

FileLock::~FileLock() {
  if (!held_elsewhere_) MAIN_THREAD_EM_ASM({ Module.page.locks.release($0); }, descriptor_);
}

}  // namespace petri
