#include "base/os/folders.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <pwd.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "base/error.h"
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

// SafeFile names its temporary files .petri-PROCESS-ATTEMPT.tmp.
bool is_abandoned_temporary(std::string_view name) {
  constexpr std::string_view prefix = ".petri-";
  if (!name.starts_with(prefix) || !name.ends_with(".tmp")) return false;
  name.remove_prefix(prefix.size());
  const pid_t process = parse_number<pid_t>(name.substr(0, name.find('-'))).value_or(0);
  return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

}  // namespace

std::string user_folder(UserFolder which) {
  if (which == UserFolder::Config) return xdg_folder("XDG_CONFIG_HOME", "/.config");
  if (which == UserFolder::State) return xdg_folder("XDG_STATE_HOME", "/.local/state");
  return which == UserFolder::Data ? xdg_folder("XDG_DATA_HOME", "/.local/share") : home_folder();
}

void make_folders(const std::string& path) {
  std::error_code failure;
  std::filesystem::create_directories(path, failure);
  if (!failure) return;
  throw Error(fmt::format("cannot make the folder {}: {}", path, lower_case(failure.message())));
}

void remove_abandoned_temporaries(const std::string& folder) {
  std::error_code failure;
  for (std::filesystem::directory_iterator entry(folder, failure), end; entry != end;
       entry.increment(failure)) {
    if (is_abandoned_temporary(entry->path().filename().native())) unlink(entry->path().c_str());
  }
}

FileLock::FileLock(const std::string& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)),
      held_elsewhere_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 &&
                      errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace petri
