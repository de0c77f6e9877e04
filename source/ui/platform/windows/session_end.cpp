#include "ui/platform/windows/session_end.h"

#include <windows.h>

#include <utility>

namespace petri {
namespace {

// A hook takes no argument of ours.
std::function<void()> save_at_session_end;
HHOOK message_hook = nullptr;

LRESULT CALLBACK watch_message(int code, WPARAM is_own, LPARAM message) {
  const auto* const sent =
      reinterpret_cast<const CWPSTRUCT*>(message);  // NOLINT(performance-no-int-to-ptr)
  if (code == HC_ACTION && sent->message == WM_ENDSESSION && sent->wParam != 0)
    save_at_session_end();
  return CallNextHookEx(nullptr, code, is_own, message);
}

}  // namespace

SessionEndWatch::SessionEndWatch(std::function<void()> save) {
  save_at_session_end = std::move(save);
  message_hook = SetWindowsHookExW(WH_CALLWNDPROC, watch_message, nullptr, GetCurrentThreadId());
}

SessionEndWatch::~SessionEndWatch() {
  UnhookWindowsHookEx(message_hook);
}

}  // namespace petri
