#pragma once

#include <string>

namespace petri {

// Where Petri keeps a user's files. None of them need exist yet: whatever writes there makes them.
struct UserFolders {
  std::string config;  // $XDG_CONFIG_HOME/petri: the settings.
  std::string state;   // $XDG_STATE_HOME/petri: autosaves. A game without one keeps nothing.
  std::string data;    // $XDG_DATA_HOME/petri: the user's own patterns, rules and scripts.
  std::string videos;  // The user's own folder for those: recordings.

  static UserFolders from_environment();
  // All below one folder.
  static UserFolders under(const std::string& root) {
    return {root + "/config", root + "/state", root + "/data", root + "/videos"};
  }

  std::string settings_file() const { return config + "/settings.toml"; }
  std::string rules() const { return data + "/rules"; }
  std::string patterns() const { return data + "/patterns"; }
  std::string scripts() const { return data + "/scripts"; }
};

}  // namespace petri
