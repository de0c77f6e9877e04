#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "support/scratch_folder.h"

namespace petri {

class Files : public testing::Test {
 protected:
  Files() { write_file(path_, "old"); }

  std::string content() const { return read_file(path_, 1000); }
  auto file_count() const {
    return std::distance(std::filesystem::directory_iterator(as_path(folder_.path())), {});
  }

  ScratchFolder folder_;
  std::string path_ = folder_ / "file";
};

}  // namespace petri
