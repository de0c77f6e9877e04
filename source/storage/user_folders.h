#pragma once

#include <string>

namespace petri {

// Where Petri keeps a user's files. None of them need exist yet: whatever writes there makes them.
struct UserFolders {
  std::string config;  // $XDG_CONFIG_HOME/petri: the settings.
  std::string state;   // $XDG_STATE_HOME/petri: autosaves.
  std::string data;    // $XDG_DATA_HOME/petri: the user's own patterns and rules.

  static UserFolders from_environment();
  // All three below one folder.
  static UserFolders under(const std::string& root) {
    return {root + "/config", root + "/state", root + "/data"};
  }

  std::string settings_file() const { return config + "/settings.toml"; }
  std::string rules() const { return data + "/rules"; }
  std::string patterns() const { return data + "/patterns"; }
};

}  // namespace petri
