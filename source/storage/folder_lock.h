#pragma once

#include <optional>
#include <string>

#include "base/os/folders.h"

namespace petri {

// Makes games take turns at a folder, so that none changes it between another's look and its write.
// Hold it only for that long.
class FolderLock {
 public:
  // Makes the folder if it is missing, and waits for its turn. Throws an Error if that never comes.
  explicit FolderLock(const std::string& folder);

 private:
  std::optional<FileLock> lock_;
};

}  // namespace petri
