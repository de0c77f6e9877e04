#include "base/os/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "base/error.h"
#include "base/text.h"

namespace petri {
namespace {

Error system_error(std::string_view verb, std::string_view name) {
  const std::string cause = lower_case(std::generic_category().message(errno));
  return Error{fmt::format("cannot {} {}: {}", verb, name, cause)};
}

bool is_stream(const std::string& path) {
  struct stat status {};
  return path == "-" ||
         (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int max_links = 40;
  for (int links = 0; links < max_links; ++links) {
    std::error_code not_a_link;
    const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

// Makes a rename in the folder survive a power cut. Some file systems cannot, which is no error.
void flush_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const bool piped = path == "-";
  const std::string name = piped ? "standard input" : path;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      piped ? nullptr : std::fopen(path.c_str(), "rbe"), std::fclose);
  std::FILE* const file = piped ? stdin : opened.get();
  struct stat status {};
  if (file == nullptr || fstat(fileno(file), &status) != 0) throw system_error("read", name);

  const auto check_size = [&](std::size_t size) {
    if (size <= max_bytes) return;
    throw Error(fmt::format("cannot read {}: it is larger than the limit of {}", name,
                            format_bytes(static_cast<double>(max_bytes))));
  };
  check_size(status.st_size);
  constexpr std::size_t piece = 1 << 16;
  std::string bytes;
  bytes.reserve(status.st_size + piece);
  while (std::feof(file) == 0) {
    const std::size_t had = bytes.size();
    bytes.resize(had + piece);
    bytes.resize(had + std::fread(&bytes[had], 1, piece, file));
    if (std::ferror(file) != 0 && errno == EINTR) throw Cancelled();  // See StopSignals.
    if (std::ferror(file) != 0) throw system_error("read", name);
    check_size(bytes.size());
  }
  return bytes;
}

SafeFile::SafeFile(std::string path) : path_(std::move(path)) {
  if (is_stream(path_)) {
    descriptor_ = path_ == "-" ? dup(STDOUT_FILENO) : open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  const std::filesystem::path target = follow_links(path_);
  target_ = target;
  struct stat old {};
  const bool exists = stat(target_.c_str(), &old) == 0;
  if (!exists && (errno != ENOENT || !target.has_filename())) fail();
  if (exists && S_ISDIR(old.st_mode)) {
    errno = EISDIR;
    fail();
  }
  if (exists && access(target_.c_str(), W_OK) != 0) fail();

  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = target.parent_path() / fmt::format(".petri-{}-{}.tmp", getpid(), attempt);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail();
  }
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

SafeFile::~SafeFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void SafeFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void SafeFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
  flush_folder(std::filesystem::path(target_).parent_path());
}

void SafeFile::fail() const {
  throw system_error("write", path_ == "-" ? std::string_view("standard output") : path_);
}

void write_file(const std::string& path, std::string_view bytes) {
  SafeFile file(path);
  file.write(bytes);
  file.commit();
}

void check_writable(const std::string& path) {
  // Opening a pipe would block, and closing it would end its reader.
  if (!is_stream(path)) {
    const SafeFile trial(path);
  } else if (path != "-" && access(path.c_str(), W_OK) != 0) {
    throw system_error("write", path);
  }
}

}  // namespace petri
