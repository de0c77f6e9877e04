#pragma once

#include <optional>
#include <string>

#include "storage/user_folders.h"

namespace petri {

// What the game may count on where it runs. The defaults are a desktop's.
struct HostTraits {
  bool can_quit = true;
  // Whether fingers are the main way to point.
  bool is_for_thumbs = false;
  // Whether it is a small frame in somebody's page, which keeps nothing.
  bool is_in_page = false;
  // If set, a file that is saved here is handed to the player, who has no other folders.
  std::string download_folder;
  // If set, the files that the player picks or drops are put here.
  std::string upload_folder;
  // If set, a link is this, '#' and a fragment.
  std::string link_address;
  // If set, the host has a recorder of its own, whose files end in this.
  std::string recorder_extension;
  // Where the game keeps its own files, if the player cannot look there.
  std::optional<UserFolders> unseen_folders;

  bool has_folders() const { return download_folder.empty(); }
};

}  // namespace petri
