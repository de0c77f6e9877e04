#include "support/scratch_folder.h"
#include "base/os/paths.h"

#include <filesystem>
#include <random>

namespace petri {

ScratchFolder::ScratchFolder() {
  do {
    const std::string name = "petri-é猫-" + std::to_string(std::random_device()());
    path_ = (std::filesystem::temp_directory_path() / as_path(name)).generic_string();
  } while (!std::filesystem::create_directory(as_path(path_)));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(as_path(path_), ignored);
}

}  // namespace petri
