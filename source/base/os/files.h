#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace petri {

// The whole of a file, or of standard input for "-". Throws an Error that names the path and the
// cause, also when there is more than `max_bytes`.
std::string read_file(const std::string& path, std::uint64_t max_bytes);

// Replaces a file whole or not at all: bytes go to a temporary file beside it, which commit()
// flushes to disk and renames. Where the file system allows, that has no name until then, so a kill
// leaves nothing. A symbolic link is followed, and the old owner and permissions are kept.
// Devices, pipes and open streams ("-", /dev/stdout) cannot be replaced, so they are written
// directly. Every failure is a FileError that names the path and the cause.
class SafeFile {
 public:
  explicit SafeFile(std::string path);
  SafeFile(const SafeFile&) = delete;
  SafeFile& operator=(const SafeFile&) = delete;
  ~SafeFile();

  void write(std::string_view bytes);
  // In place of write(): where another program can put the bytes, before commit().
  std::string path_for_other_program() const;
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     // `path_` with links resolved. Empty when writing directly.
  std::string temporary_;  // Empty while it has no name.
  int descriptor_ = -1;
};

// An ordinary file that stays the same one while this exists, even if its name is taken from it.
// Every failure is a FileError that names the path and the cause.
class DiskFile {
 public:
  // Scratch makes a new file with no name in the folder `path`.
  enum class Mode { Read, Append, Scratch };

  DiskFile(std::string path, Mode mode);
  DiskFile(const DiskFile&) = delete;
  DiskFile& operator=(const DiskFile&) = delete;
  ~DiskFile();

  std::uint64_t size() const;
  // Fewer at the end of the file.
  std::string read(std::uint64_t offset, std::size_t bytes) const;
  void append(std::string_view bytes);
  // Waits for the disk.
  void flush();

 private:
  std::string path_;
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

// Throws the Error that writing `path` would meet first, and changes nothing.
void check_writable(const std::string& path);

}  // namespace petri
