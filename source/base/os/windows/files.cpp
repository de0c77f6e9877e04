#include "base/os/files.h"

#include <aclapi.h>
#include <fcntl.h>
#include <io.h>

#include <fmt/format.h>
#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "base/os/folders.h"
#include "base/os/paths.h"
#include "base/os/renaming.h"
#include "base/os/system.h"
#include "base/os/windows/win32.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_transfer_bytes = 1 << 30;

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr)
}

// Others may rename or remove it meanwhile, as on Linux. -1, with errno set, on failure.
int open_shared(const fs::path& path, DWORD access, DWORD creation,
                DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, creation, flags, nullptr);
  if (file != INVALID_HANDLE_VALUE)
    return _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_BINARY);
  os::note_last_error();
  const int cause = errno;
  std::error_code unknown;
  errno = fs::is_directory(path, unknown) ? EISDIR : cause;
  return -1;
}

int open_temporary(const fs::path& folder, std::string& name, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  remove_abandoned_temporaries(folder.string());
  for (int attempt = 0;; ++attempt) {
    const fs::path path = folder / os::temporary_name(attempt);
    const int descriptor = open_shared(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, flags);
    if (descriptor >= 0) {
      name = path.string();
      return descriptor;
    }
    // A name that is being removed is refused as if it were forbidden.
    constexpr int attempts_when_refused = 64;
    if (errno != EEXIST && (errno != EACCES || attempt >= attempts_when_refused)) return -1;
  }
}

bool write_all(int descriptor, std::string_view bytes) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), max_transfer_bytes));
    if (WriteFile(handle_of(descriptor), bytes.data(), size, &written, nullptr) != 0) continue;
    os::note_last_error();
    return false;
  }
  return true;
}

// NUL, CON, a named pipe.
bool is_device(const std::string& path) {
  return full_path(path).starts_with(R"(\\.\)");
}

bool is_read_only(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0 &&
         (attributes & FILE_ATTRIBUTE_READONLY) != 0;
}

// Where the last link leads.
fs::path followed(const fs::path& path) {
  const int descriptor = open_shared(path, 0, OPEN_EXISTING);
  if (descriptor < 0) return path;
  std::wstring name(GetFinalPathNameByHandleW(handle_of(descriptor), nullptr, 0, 0), L'\0');
  const DWORD attributes = GetFileAttributesW(path.c_str());
  name.resize(GetFinalPathNameByHandleW(handle_of(descriptor), name.data(),
                                        static_cast<DWORD>(name.size()), 0));
  _close(descriptor);
  return name.empty() || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0 ? path : fs::path(name);
}

bool move_file(const fs::path& from, const fs::path& to) {
  if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) !=
      0)
    return true;
  os::note_last_error();
  return false;
}

// Antivirus, the indexer and OneDrive hold a new file for a moment. Windows then denies access or
// reports a sharing violation, and both are EACCES.
bool once_let_go(const std::function<bool()>& attempt) {
  constexpr ULONGLONG patience_ms = 2000;
  constexpr DWORD pause_ms = 20;
  for (const ULONGLONG start_ms = GetTickCount64(); !attempt(); Sleep(pause_ms)) {
    if (errno != EACCES || GetTickCount64() - start_ms >= patience_ms) return false;
  }
  return true;
}

bool can_open(const fs::path& path, DWORD access) {
  const int descriptor = open_shared(path, access, OPEN_EXISTING);
  return descriptor >= 0 && _close(descriptor) == 0;
}

// A file that is open, as a huge board's is, cannot be replaced, but it can be moved aside. That is
// under a name that nothing tidies away, so a kill between the two moves loses nothing.
bool replace_file(const fs::path& temporary, const fs::path& target) {
  const fs::path aside = fs::path(target) += fmt::format(".{}.old", GetTickCount64());
  bool is_aside = false;
  const bool has_moved = once_let_go([&] {
    if (move_file(temporary, target)) return true;
    is_aside = errno == EACCES && can_open(temporary, DELETE) && move_file(target, aside);
    return is_aside;
  });
  if (!is_aside) return has_moved;
  if (!rename_file(temporary, target)) {
    DeleteFileW(aside.c_str());
    return true;
  }
  const int cause = errno;
  rename_file(aside, target);
  errno = cause;
  return false;
}

// ReplaceFileW would keep them too, but it takes the old file's name away before it gives that to
// the new one. A file system that has no permissions refuses, which is no harm.
void copy_permissions(const fs::path& from, const fs::path& to) {
  PACL permissions = nullptr;
  PSECURITY_DESCRIPTOR security = nullptr;
  if (GetNamedSecurityInfoW(from.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr,
                            nullptr, &permissions, nullptr, &security) != ERROR_SUCCESS)
    return;
  SECURITY_DESCRIPTOR_CONTROL control = 0;
  DWORD revision = 0;
  GetSecurityDescriptorControl(security, &control, &revision);
  const SECURITY_INFORMATION inheritance = (control & SE_DACL_PROTECTED) != 0
                                               ? PROTECTED_DACL_SECURITY_INFORMATION
                                               : UNPROTECTED_DACL_SECURITY_INFORMATION;
  std::wstring name = to.native();
  SetNamedSecurityInfoW(name.data(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION | inheritance,
                        nullptr, nullptr, permissions, nullptr);
  LocalFree(security);
}

}  // namespace

std::error_code rename_file(const fs::path& from, const fs::path& to) {
  const bool has_moved = once_let_go([&] { return move_file(from, to); });
  return {has_moved ? 0 : errno, std::generic_category()};
}

fs::file_time_type written_time(const fs::path& path, std::error_code& failure) {
  using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;
  constexpr std::chrono::seconds from_1601_to_1970(11'644'473'600);
  WIN32_FILE_ATTRIBUTE_DATA file{};
  if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file) == 0)
    return fs::last_write_time(path, failure);  // Which names the cause.
  failure.clear();
  const FILETIME& time = file.ftLastWriteTime;
  const Ticks ticks(std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
  return std::chrono::file_clock::from_sys(std::chrono::sys_time<Ticks>(ticks - from_1601_to_1970));
}

fs::path as_path(const std::string& utf8) {
  return os::wide(utf8);
}

std::string full_path(const std::string& path, const std::string& base) {
  fs::path whole = as_path(path).make_preferred();
  if (whole.has_root_name() && whole == whole.root_name()) whole += L'\\';
  if (!whole.native().starts_with(LR"(\\)")) whole = as_path(base) / whole;
  std::wstring full(GetFullPathNameW(whole.c_str(), 0, nullptr, nullptr), L'\0');
  full.resize(
      GetFullPathNameW(whole.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
  return os::narrow(full);
}

void os::note_last_error() {
  constexpr std::pair<DWORD, int> causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},
                                              {ERROR_PATH_NOT_FOUND, ENOENT},
                                              {ERROR_INVALID_DRIVE, ENOENT},
                                              {ERROR_BAD_NETPATH, ENOENT},
                                              {ERROR_ACCESS_DENIED, EACCES},
                                              {ERROR_SHARING_VIOLATION, EACCES},
                                              {ERROR_FILE_EXISTS, EEXIST},
                                              {ERROR_ALREADY_EXISTS, EEXIST},
                                              {ERROR_DISK_FULL, ENOSPC},
                                              {ERROR_HANDLE_DISK_FULL, ENOSPC},
                                              {ERROR_WRITE_PROTECT, EROFS},
                                              {ERROR_INVALID_NAME, EINVAL},
                                              {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
                                              {ERROR_DIRECTORY, ENOTDIR},
                                              {ERROR_BROKEN_PIPE, EPIPE},
                                              {ERROR_NO_DATA, EPIPE},
                                              {ERROR_PIPE_NOT_CONNECTED, EPIPE},
                                              {ERROR_INVALID_HANDLE, EBADF}};
  const auto* const cause =
      std::ranges::find(causes, GetLastError(), &std::pair<DWORD, int>::first);
  errno = cause != std::end(causes) ? cause->second : EIO;
}

std::FILE* os::open_for_reading(const std::string& path) {
  const int descriptor = open_shared(as_path(path), GENERIC_READ, OPEN_EXISTING);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "rb");
}

SafeFile::SafeFile(std::string path) : path_(std::move(path)) {
  if (path_ == "-" || is_device(path_)) {
    descriptor_ =
        path_ == "-" ? _dup(1) : open_shared(as_path(path_), GENERIC_WRITE, OPEN_EXISTING);
    if (descriptor_ < 0) fail();
    return;
  }
  const fs::path target = followed(as_path(path_));
  errno = EINVAL;  // A colon would name a hidden stream of another file.
  if (target.filename().native().find(L':') != std::wstring::npos) fail();
  errno = EACCES;
  if (is_read_only(target)) fail();
  // This finds a folder, a file that is in use, and a name that Windows does not allow.
  const bool replaces = once_let_go([&] { return can_open(target, GENERIC_WRITE); });
  if (!replaces && (errno != ENOENT || !target.has_filename())) fail();
  target_ = target.string();
  descriptor_ = open_temporary(target.has_parent_path() ? target.parent_path() : ".", temporary_);
  if (descriptor_ < 0) fail();
  if (replaces) copy_permissions(target, as_path(temporary_));
}

SafeFile::~SafeFile() {
  if (descriptor_ >= 0) _close(descriptor_);
  if (!temporary_.empty()) DeleteFileW(os::wide(temporary_).c_str());
}

void SafeFile::write(std::string_view bytes) {
  if (!write_all(descriptor_, bytes)) fail();
}

std::string SafeFile::path_for_other_program() const {
  return temporary_.empty() ? path_ : temporary_;
}

void SafeFile::commit() {
  if (target_.empty()) return;
  if (_commit(descriptor_) != 0) fail();
  _close(std::exchange(descriptor_, -1));
  if (!replace_file(as_path(temporary_), as_path(std::exchange(target_, {})))) fail();
  temporary_.clear();
}

void check_writable(const std::string& path) {
  if (path != "-" && !is_device(path)) const SafeFile trial(path);
}

DiskFile::DiskFile(std::string path, Mode mode) : path_(std::move(path)) {
  std::string name;
  descriptor_ =
      mode == Mode::Scratch
          ? open_temporary(as_path(path_), name, FILE_FLAG_DELETE_ON_CLOSE)
          : open_shared(as_path(path_), GENERIC_READ | (mode == Mode::Read ? 0 : GENERIC_WRITE),
                        OPEN_EXISTING);
  if (descriptor_ < 0) throw os::file_error(mode == Mode::Read ? "read" : "write", path_);
}

DiskFile::~DiskFile() {
  _close(descriptor_);
}

std::uint64_t DiskFile::size() const {
  LARGE_INTEGER bytes{};
  if (GetFileSizeEx(handle_of(descriptor_), &bytes) != 0) return bytes.QuadPart;
  os::note_last_error();
  throw os::file_error("read", path_);
}

std::string DiskFile::read(std::uint64_t offset, std::size_t bytes) const {
  std::string result(bytes, '\0');
  for (std::size_t done = 0; done < result.size();) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset + done);
    place.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    DWORD count = 0;
    const auto size = static_cast<DWORD>(std::min(bytes - done, max_transfer_bytes));
    if (ReadFile(handle_of(descriptor_), &result[done], size, &count, &place) == 0 &&
        GetLastError() != ERROR_HANDLE_EOF) {
      os::note_last_error();
      throw os::file_error("read", path_);
    }
    if (count == 0) result.resize(done);
    done += count;
  }
  return result;
}

void DiskFile::append(std::string_view bytes) {
  if (_lseeki64(descriptor_, 0, SEEK_END) < 0 || !write_all(descriptor_, bytes))
    throw os::file_error("write", path_);
}

void DiskFile::flush() {
  if (_commit(descriptor_) != 0) throw os::file_error("write", path_);
}

}  // namespace petri
