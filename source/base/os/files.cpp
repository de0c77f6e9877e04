#include "base/os/files.h"

#include <fmt/format.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "base/os/paths.h"
#include "base/os/system.h"
#include "base/text.h"

namespace petri {

FileError os::file_error(std::string_view verb, std::string_view name) {
  const std::string cause = lower_case(std::generic_category().message(errno));
  return FileError{fmt::format("cannot {} {}: {}", verb, name, cause)};
}

std::string read_file(const std::string& path, std::uint64_t max_bytes) {
  const bool piped = path == "-";
  const std::string name = piped ? "standard input" : path;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(
      piped ? nullptr : os::open_for_reading(path), std::fclose);
  std::FILE* const file = piped ? stdin : opened.get();
  if (file == nullptr) throw os::file_error("read", name);

  const auto check_size = [&](std::uintmax_t size) {
    if (size <= max_bytes) return;
    throw Error(fmt::format("cannot read {}: it is larger than the limit of {}", name,
                            format_bytes(static_cast<double>(max_bytes))));
  };
  std::error_code size_unknown;
  const std::uintmax_t size_bytes =
      piped ? 0 : std::filesystem::file_size(as_path(path), size_unknown);
  const std::uintmax_t expected_bytes = size_unknown ? 0 : size_bytes;
  check_size(expected_bytes);
  constexpr std::size_t piece = 1 << 16;
  std::string bytes;
  bytes.reserve(expected_bytes + piece);
  while (std::feof(file) == 0) {
    const std::size_t had = bytes.size();
    bytes.resize(had + piece);
    bytes.resize(had + std::fread(&bytes[had], 1, piece, file));
    if (std::ferror(file) != 0 && errno == EINTR) throw Cancelled();  // See StopSignals.
    if (std::ferror(file) != 0) throw os::file_error("read", name);
    check_size(bytes.size());
  }
  return bytes;
}

void SafeFile::fail() const {
  throw os::file_error("write", path_ == "-" ? std::string_view("standard output") : path_);
}

void write_file(const std::string& path, std::string_view bytes) {
  SafeFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace petri
