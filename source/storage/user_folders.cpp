#include "storage/user_folders.h"

#include "base/os/folders.h"

namespace petri {

UserFolders UserFolders::from_environment() {
  return {.config = user_folder(UserFolder::Config) + "/petri",
          .state = user_folder(UserFolder::State) + "/petri",
          .data = user_folder(UserFolder::Data) + "/petri",
          .videos = user_folder(UserFolder::Videos)};
}

}  // namespace petri
