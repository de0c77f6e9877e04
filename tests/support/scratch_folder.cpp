#include "support/scratch_folder.h"

#include <filesystem>
#include <random>

namespace petri {

ScratchFolder::ScratchFolder() {
  do {
    const std::string name = "petri-" + std::to_string(std::random_device()());
    path_ = (std::filesystem::temp_directory_path() / name).generic_string();
  } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace petri
