#include "ui/platform/windows/drag_frames.h"

#include <windows.h>

#include <utility>

#include "ui/platform/window.h"

// An event watch of SDL's would hear nothing while the mouse holds still, and it runs under a lock
// that the simulation's thread needs to wake the window.
namespace petri {
namespace {

// A hook takes no argument of ours.
std::function<void()> make_drag_frame;
HHOOK drag_hook = nullptr;
UINT_PTR drag_timer = 0;
bool is_in_drag_frame = false;

// A frame may itself move the window.
void show_drag_frame() {
  if (drag_timer == 0 || std::exchange(is_in_drag_frame, true)) return;
  make_drag_frame();
  is_in_drag_frame = false;
}

void CALLBACK on_drag_timer(HWND /*window*/, UINT /*message*/, UINT_PTR /*timer*/, DWORD /*ms*/) {
  show_drag_frame();
}

// It hears of each message after SDL has.
LRESULT CALLBACK watch_drag(int code, WPARAM is_own, LPARAM message) {
  const auto* const sent =
      reinterpret_cast<const CWPRETSTRUCT*>(message);  // NOLINT(performance-no-int-to-ptr)
  switch (code == HC_ACTION ? sent->message : WM_NULL) {
    case WM_ENTERSIZEMOVE:
    case WM_ENTERMENULOOP:
      drag_timer = SetTimer(nullptr, drag_timer, USER_TIMER_MINIMUM, on_drag_timer);
      break;
    case WM_EXITSIZEMOVE:
    case WM_EXITMENULOOP:
      KillTimer(nullptr, std::exchange(drag_timer, 0));
      wake_event_loop();  // The wait that all this lay in knows nothing of the frames since.
      break;
    case WM_WINDOWPOSCHANGED:
      show_drag_frame();  // Timers wait for as long as the mouse keeps moving.
      break;
    default:
      break;
  }
  return CallNextHookEx(nullptr, code, is_own, message);
}

}  // namespace

DragFrames::DragFrames(std::function<void()> make_frame) {
  make_drag_frame = std::move(make_frame);
  drag_hook = SetWindowsHookExW(WH_CALLWNDPROCRET, watch_drag, nullptr, GetCurrentThreadId());
}

DragFrames::~DragFrames() {
  UnhookWindowsHookEx(drag_hook);
  if (drag_timer != 0) KillTimer(nullptr, std::exchange(drag_timer, 0));
}

}  // namespace petri
