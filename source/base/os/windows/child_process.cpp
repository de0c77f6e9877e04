#include "base/os/child_process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string>

#include "base/os/system.h"
#include "base/os/windows/win32.h"

namespace petri {
namespace {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// Beside Petri or on the PATH, and unlike Windows' own search never in the working folder.
std::wstring find_program(const std::string& name) {
  constexpr DWORD longest_path = 1 << 15;
  std::wstring own(longest_path, L'\0');
  own.resize(GetModuleFileNameW(nullptr, own.data(), longest_path));
  const wchar_t* const path = _wgetenv(L"PATH");
  const std::wstring folders =
      std::filesystem::path(own).parent_path().native() + L';' + (path != nullptr ? path : L"");
  std::wstring found(longest_path, L'\0');
  found.resize(SearchPathW(folders.c_str(), os::wide(name).c_str(), L".exe", longest_path,
                           found.data(), nullptr));
  return found;
}

// As the C runtime will take it apart again: backslashes are doubled only before a quote.
std::wstring quoted_word(const std::wstring& word) {
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : word) {
    if (letter == L'"') text.append(backslashes + 1, L'\\');
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

// Null on failure. Unlike a pipe, it never fills.
Handle inheritable_scratch_file() {
  std::array<wchar_t, MAX_PATH + 1> folder{};
  std::array<wchar_t, MAX_PATH + 1> name{};
  if (GetTempPathW(MAX_PATH, folder.data()) == 0 ||
      GetTempFileNameW(folder.data(), L"pet", 0, name.data()) == 0)
    return nullptr;
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  HANDLE file = CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  return Handle(file != INVALID_HANDLE_VALUE ? file : nullptr);
}

}  // namespace

struct ChildProcess::Running {
  static constexpr DWORD pipe_bytes = 1 << 20;

  Handle process;
  Handle input;
  Handle complaints = inheritable_scratch_file();

  // Until it has gone, the file that it writes cannot be removed.
  ~Running() {
    if (process && TerminateProcess(process.get(), 1) != 0)
      WaitForSingleObject(process.get(), INFINITE);
  }

  // False, with errno set, on failure.
  bool start(const std::wstring& path, std::wstring command_line) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    const bool has_streams = complaints && CreatePipe(&reading, &writing, nullptr, pipe_bytes) != 0;
    const Handle its_input(reading);
    input.reset(writing);
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = reading,
                         .hStdOutput = complaints.get(),
                         .hStdError = complaints.get()};
    PROCESS_INFORMATION started{};
    if (!has_streams ||
        SetHandleInformation(reading, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) == 0 ||
        CreateProcessW(path.c_str(), command_line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW,
                       nullptr, nullptr, &startup, &started) == 0) {
      os::note_last_error();
      return false;
    }
    CloseHandle(started.hThread);
    process.reset(started.hProcess);
    return true;
  }

  // True if it succeeded.
  bool wait(const Checkpoint& checkpoint) {
    input.reset();
    while (WaitForSingleObject(process.get(), 50) == WAIT_TIMEOUT) checkpoint.throw_if_stopped(1);
    DWORD status = 1;
    GetExitCodeProcess(process.get(), &status);
    return status == 0;
  }

  std::string first_complaints() const {
    std::string text(400, '\0');
    OVERLAPPED from_the_start{};
    DWORD count = 0;
    ReadFile(complaints.get(), text.data(), static_cast<DWORD>(text.size()), &count,
             &from_the_start);
    text.resize(count);
    return text;
  }
};

ChildProcess::ChildProcess(const std::string& program, const std::vector<std::string>& arguments)
    : program_(program), running_(std::make_unique<Running>()) {
  const std::wstring path = find_program(program);
  if (path.empty()) {
    throw MissingProgram(fmt::format(
        "{0} is not installed; get it with 'winget install {0}', or put {0}.exe beside Petri",
        program));
  }
  std::wstring command_line = quoted_word(path);
  for (const std::string& word : arguments) command_line += L' ' + quoted_word(os::wide(word));
  if (!running_->start(path, command_line)) throw os::file_error("start", program);
}

ChildProcess::~ChildProcess() = default;

void ChildProcess::write(std::string_view bytes, const Checkpoint& checkpoint) {
  for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
    checkpoint.throw_if_stopped(0);
    const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), Running::pipe_bytes));
    if (WriteFile(running_->input.get(), bytes.data(), size, &written, nullptr) != 0) continue;
    running_->wait(checkpoint);
    fail(running_->first_complaints());
  }
}

void ChildProcess::finish(const Checkpoint& checkpoint) {
  if (!running_->wait(checkpoint)) fail(running_->first_complaints());
}

}  // namespace petri
