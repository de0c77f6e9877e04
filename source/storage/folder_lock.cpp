#include "storage/folder_lock.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "base/error.h"

namespace petri {

FolderLock::FolderLock(const std::string& folder) {
  using namespace std::chrono_literals;
  make_folders(folder);
  // A game that is suspended during its turn must not hang the others.
  const auto deadline = std::chrono::steady_clock::now() + 5s;
  while (lock_.emplace(folder + "/.folder.lock").is_held_elsewhere()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw FileError(fmt::format(
          "cannot write in {}: another Petri is busy there; close that one, or try again", folder));
    }
    std::this_thread::sleep_for(1ms);
  }
}

}  // namespace petri
