#include "base/os/folders.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <vector>

#include <sys/stat.h>

#include "base/failure.h"
#include "base/os/files.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {
namespace {

// The XDG rules ignore a variable that is empty or holds a relative path.
const char* absolute_path_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : nullptr;
}

std::string home_folder() {
  if (const char* const home = absolute_path_in("HOME")) return home;
  const passwd* const account = getpwuid(getuid());
  return account != nullptr ? account->pw_dir : ".";
}

std::string xdg_folder(const char* variable, const char* below_home) {
  const char* const chosen = absolute_path_in(variable);
  return chosen != nullptr ? chosen : home_folder() + below_home;
}

// The desktop names it, in the user's language, in a line such as XDG_VIDEOS_DIR="$HOME/Filme".
std::string videos_folder() {
  constexpr std::string_view key = "XDG_VIDEOS_DIR=\"";
  constexpr std::string_view home = "$HOME";
  std::string text;
  failure_of(
      [&] { text = read_file(user_folder(UserFolder::Config) + "/user-dirs.dirs", 1 << 16); });
  for (std::string_view line : split(text, "\n")) {
    if (!line.starts_with(key)) continue;
    line.remove_prefix(key.size());
    line = line.substr(0, line.rfind('"'));
    if (line.starts_with(home)) return home_folder().append(line.substr(home.size()));
    if (line.starts_with('/')) return std::string(line);
  }
  return home_folder() + "/Videos";
}

}  // namespace

std::string user_folder(UserFolder which) {
  if (which == UserFolder::Config) return xdg_folder("XDG_CONFIG_HOME", "/.config");
  if (which == UserFolder::State) return xdg_folder("XDG_STATE_HOME", "/.local/state");
  if (which == UserFolder::Videos) return videos_folder();
  return which == UserFolder::Data ? xdg_folder("XDG_DATA_HOME", "/.local/share") : home_folder();
}

std::vector<std::string> drives() {
  return {};
}

bool os::make_private_folder(const std::string& path) {
  return mkdir(path.c_str(), 0700) == 0;
}

FileLock::FileLock(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)),
      held_elsewhere_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 &&
                      errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace petri
