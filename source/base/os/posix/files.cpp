#include "base/os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>

#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/os/renaming.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

// Where a path leads. The last link may lead to a file that is not there yet.
struct Destination {
  fs::path path;
  std::optional<int> descriptor;  // Of this process, if the path stands for one.
  bool is_stream = false;
};

Destination destination_of(const std::string& name) {
  constexpr int max_links = 40;
  if (name == "-") return {name, STDOUT_FILENO, true};
  fs::path path = name;
  for (int links = 0; links < max_links; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    // /dev/stdout leads through here to whatever the shell opened, which may be a log.
    const fs::path folder = fs::canonical(path.parent_path(), not_a_link);
    if (folder.filename() == "fd" && folder.string().starts_with("/proc/")) {
      const bool is_own = folder == fs::canonical("/proc/self/fd", not_a_link);
      return {path, is_own ? parse_number<int>(path.filename().string()) : std::nullopt, true};
    }
    path = path.parent_path() / next;
  }
  struct stat status {};
  return {path, std::nullopt,
          stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)};
}

fs::path folder_of(const fs::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

std::string path_of_descriptor(int descriptor) {
  return "/proc/self/fd/" + std::to_string(descriptor);
}

// Tries temporary names in the folder until `claim` takes one. Empty, with errno set, on failure.
std::string claim_temporary_name(const fs::path& folder,
                                 const std::function<bool(const char*)>& claim) {
  for (int attempt = 0;; ++attempt) {
    std::string name = folder / os::temporary_name(attempt);
    if (claim(name.c_str())) return name;
    if (errno != EEXIST) return {};
  }
}

// A new file, which has a `name` only if the file system cannot do without. -1 on failure.
int open_temporary(const fs::path& folder, std::string& name) {
  int descriptor = open(folder.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0666);
  if (descriptor >= 0 && access(path_of_descriptor(descriptor).c_str(), F_OK) == 0)
    return descriptor;
  if (descriptor >= 0) close(descriptor);
  remove_abandoned_temporaries(folder);
  name = claim_temporary_name(folder, [&](const char* path) {
    return (descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0;
  });
  return descriptor;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

// Makes a rename in the folder survive a power cut. Some file systems cannot, which is no error.
void flush_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

fs::path as_path(const std::string& utf8) {
  return utf8;
}

std::string full_path(const std::string& path, const std::string& base) {
  std::error_code folder_is_gone;
  return fs::absolute(fs::path(base) / path, folder_is_gone).lexically_normal();
}

std::FILE* os::open_for_reading(const std::string& path) {
  return std::fopen(path.c_str(), "rbe");
}

SafeFile::SafeFile(std::string path) : path_(std::move(path)) {
  const auto [target, own_descriptor, is_stream] = destination_of(path_);
  if (is_stream) {
    descriptor_ = own_descriptor ? dup(*own_descriptor)
                                 : open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }

  target_ = target;
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (!exists && (errno != ENOENT || !target.has_filename())) fail();
  if (exists && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    fail();
  }
  if (exists && access(target_.c_str(), W_OK) != 0) fail();

  descriptor_ = open_temporary(folder_of(target), temporary_);
  if (descriptor_ < 0) fail();
  if (!exists) return;
  fchmod(descriptor_, old.st_mode & 0777);
  // Only root may give a file away, but a member of its group can keep that.
  [[maybe_unused]] const bool kept = fchown(descriptor_, old.st_uid, old.st_gid) == 0 ||
                                     fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid) == 0;
}

SafeFile::~SafeFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void SafeFile::write(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) fail();
}

std::string SafeFile::path_for_other_program() const {
  if (!temporary_.empty()) return temporary_;
  std::error_code unknown;
  return fs::canonical("/proc/self/fd", unknown) / std::to_string(descriptor_);
}

void SafeFile::commit() {
  if (target_.empty()) return;
  if (fsync(descriptor_) != 0) fail();
  if (temporary_.empty()) {
    temporary_ = claim_temporary_name(folder_of(target_), [&](const char* name) {
      return linkat(AT_FDCWD, path_of_descriptor(descriptor_).c_str(), AT_FDCWD, name,
                    AT_SYMLINK_FOLLOW) == 0;
    });
  }
  if (temporary_.empty() || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
  flush_folder(folder_of(std::exchange(target_, {})));
}

std::error_code rename_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code failure;
  std::filesystem::rename(from, to, failure);
  return failure;
}

std::filesystem::file_time_type written_time(const std::filesystem::path& path,
                                             std::error_code& failure) {
  return std::filesystem::last_write_time(path, failure);
}

void check_writable(const std::string& path) {
  // Opening a pipe would block, and closing it would end its reader.
  if (const Destination destination = destination_of(path); !destination.is_stream) {
    const SafeFile trial(path);
  } else if (!destination.descriptor && access(path.c_str(), W_OK) != 0) {
    throw os::file_error("write", path);
  }
}

DiskFile::DiskFile(std::string path, Mode mode) : path_(std::move(path)) {
  if (mode == Mode::Scratch) {
    std::string name;
    descriptor_ = open_temporary(path_, name);
    if (!name.empty()) unlink(name.c_str());
  } else {
    descriptor_ =
        open(path_.c_str(), (mode == Mode::Read ? O_RDONLY : O_RDWR | O_APPEND) | O_CLOEXEC);
  }
  if (descriptor_ < 0) throw os::file_error(mode == Mode::Read ? "read" : "write", path_);
}

DiskFile::~DiskFile() {
  close(descriptor_);
}

std::uint64_t DiskFile::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) throw os::file_error("read", path_);
  return status.st_size;
}

std::string DiskFile::read(std::uint64_t offset, std::size_t bytes) const {
  std::string result(bytes, '\0');
  for (std::size_t done = 0; done < result.size();) {
    const ssize_t count =
        pread(descriptor_, &result[done], bytes - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) throw os::file_error("read", path_);
    if (count == 0) result.resize(done);
    if (count > 0) done += count;
  }
  return result;
}

void DiskFile::append(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) throw os::file_error("write", path_);
}

void DiskFile::flush() {
  if (fsync(descriptor_) != 0) throw os::file_error("write", path_);
}

}  // namespace petri
