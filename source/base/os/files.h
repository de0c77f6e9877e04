#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace petri {

// The whole of a file, or of standard input for "-". Throws an Error that names the path and the
// cause, also when there is more than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

// Replaces a file whole or not at all: bytes go to a temporary file beside it, which commit()
// flushes to disk and renames. A symbolic link is followed and the old permissions are kept.
// Devices, pipes and "-" (standard output) cannot be replaced, so they are written directly.
// Every failure is an Error that names the path and the cause.
class SafeFile {
 public:
  explicit SafeFile(std::string path);
  SafeFile(const SafeFile&) = delete;
  SafeFile& operator=(const SafeFile&) = delete;
  ~SafeFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;     // `path_` with links resolved.
  std::string temporary_;  // Empty when writing directly.
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

// Throws the Error that writing `path` would meet first, and changes nothing.
void check_writable(const std::string& path);

}  // namespace petri
