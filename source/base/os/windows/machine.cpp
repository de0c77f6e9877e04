#include "base/os/machine.h"

#include <fcntl.h>
#include <io.h>

#include <bit>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "base/os/system.h"
#include "base/os/windows/win32.h"
#include "base/text.h"

// It needs windows.h before it.
#include <shellapi.h>

namespace petri {

int os::this_process_id() {
  return static_cast<int>(GetCurrentProcessId());
}

bool os::process_has_ended(int process_id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, process_id);
  if (process == nullptr) return GetLastError() == ERROR_INVALID_PARAMETER;
  const bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
  CloseHandle(process);
  return has_ended;
}

std::string cpu_name() {
  wchar_t name[128]{};
  DWORD bytes = sizeof name;
  const bool is_known =
      RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   L"ProcessorNameString", RRF_RT_REG_SZ, nullptr, name, &bytes) == ERROR_SUCCESS;
  return is_known ? std::string(trimmed(os::narrow(name))) : "x86-64";
}

std::optional<int> terminal_columns() {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleMode(console, &mode) == 0 || GetConsoleScreenBufferInfo(console, &screen) == 0 ||
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) == 0) {
    return std::nullopt;
  }
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool output_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode) != 0;
}

void prepare_standard_streams() {
  for (int stream = 0; stream <= 2; ++stream) _setmode(stream, _O_BINARY);
  // The console outlives the program, so it gets its own code page back.
  static const UINT usual_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(usual_page); });
}

void show_unseen_failure(const std::string& message) {
  if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN)
    MessageBoxW(nullptr, os::wide(message).c_str(), L"Petri", MB_ICONERROR);
}

// Those that main() is given have been through the system's narrow code page.
std::vector<std::string> program_words(int count, char** /*words*/) {
  wchar_t** const wide_words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int at = 1; at < count; ++at) words.push_back(os::narrow(wide_words[at]));
  LocalFree(wide_words);
  return words;
}

std::optional<int> allowed_cores() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) == 0 || own == 0 || own == all)
    return std::nullopt;
  return std::popcount(own);
}

int startable_threads(int wanted, std::size_t /*stack_bytes*/) {
  return wanted;
}

bool has_threads() {
  return true;
}

}  // namespace petri
