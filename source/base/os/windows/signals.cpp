#include "base/os/signals.h"

#include <atomic>
#include <functional>
#include <mutex>
#include <utility>

#include "base/clock.h"
#include "base/os/windows/win32.h"

namespace petri {
namespace {

// Windows calls the handler on a thread of its own, and with no argument of ours.
struct {
  std::atomic<double> first_seconds;  // Zero until an event comes.
  std::atomic<double> last_seconds;
  std::mutex mutex;  // Guards `wake`.
  std::function<void()> wake;
} console_record;

BOOL WINAPI note_console_event(DWORD event) {
  const double now = steady_seconds();
  double none = 0;
  console_record.first_seconds.compare_exchange_strong(none, now);
  console_record.last_seconds = now;
  if (const std::scoped_lock lock(console_record.mutex); console_record.wake) console_record.wake();
  // When its console closes, the process ends as soon as this returns, or else after a few seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

struct StopSignals::Installed {};

StopSignals::StopSignals(std::function<void()> wake) {
  console_record.first_seconds = 0;
  console_record.last_seconds = 0;
  console_record.wake = std::move(wake);
  SetConsoleCtrlHandler(nullptr, FALSE);  // Ctrl+C may have been inherited as ignored.
  SetConsoleCtrlHandler(note_console_event, TRUE);
}

StopSignals::~StopSignals() {
  SetConsoleCtrlHandler(note_console_event, FALSE);
  const std::scoped_lock lock(console_record.mutex);
  console_record.wake = nullptr;
}

bool StopSignals::received() const {
  return console_record.first_seconds != 0;
}

bool StopSignals::repeated() const {
  const double last_seconds = console_record.last_seconds;
  return last_seconds - console_record.first_seconds >= 1;
}

void survive_file_size_limit() {}

void survive_broken_pipes() {}

}  // namespace petri
