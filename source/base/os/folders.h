#pragma once

#include <string>
#include <vector>

namespace petri {

enum class UserFolder { Home, Config, State, Data, Videos };

// On Linux by the XDG base directory rules, and on Windows in the user's application data. It need
// not exist.
std::string user_folder(UserFolder which);

// The roots of the file tree, if it has more than one: "C:\", "D:\".
std::vector<std::string> drives();

// Makes the folder and any missing parents, for this user alone, as the XDG rules ask. Throws a
// FileError that names it and the cause.
void make_folders(const std::string& path);

// Removes the temporary files that a SafeFile left in the folder because its process was killed.
void remove_abandoned_temporaries(const std::string& folder);

// One process's exclusive claim on a name. It ends with the object or the process, however that
// ends. On a file system without locks every claim succeeds.
class FileLock {
 public:
  // Makes an empty file at `path` if there is none. Never waits or throws.
  explicit FileLock(const std::string& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  bool is_held_elsewhere() const { return held_elsewhere_; }

 private:
  int descriptor_ = -1;
  bool held_elsewhere_ = false;
};

}  // namespace petri
