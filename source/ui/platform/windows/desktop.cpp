#include <SDL.h>
#include <SDL_syswm.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <optional>
#include <utility>

#include "base/error.h"
#include "ui/platform/system.h"
#include "ui/platform/windows/drag_frames.h"
#include "ui/platform/windows/session_end.h"

namespace petri {
namespace {

HWND handle_of(SDL_Window* window) {
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version);
  const bool is_real =
      SDL_GetWindowWMInfo(window, &info) == SDL_TRUE && info.subsystem == SDL_SYSWM_WINDOWS;
  return is_real ? info.info.win.window : nullptr;
}

HWND handle_of(ForeignWindow number) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<HWND>(static_cast<std::uintptr_t>(number));
}

// petri.manifest makes the program aware of scaling, so its window and the mouse are in pixels.
class WindowsDesktop : public System {
 public:
  void prepare() override { SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1"); }

  void run(Frames frames) override {
    // An exception must not pass through Windows' own loop, so it waits for the next frame.
    std::exception_ptr thrown;
    std::optional<DragFrames> drag_frames([&thrown, make = frames.make_amid_events] {
      try {
        if (!thrown) make();
      } catch (...) {
        thrown = std::current_exception();
      }
    });
    frames.make = [&thrown, make = frames.make] {
      if (thrown) std::rethrow_exception(thrown);
      return make();
    };
    std::optional<SessionEndWatch> watch(frames.save_now);
    frames.end = [&watch, &drag_frames, end = frames.end] {
      watch.reset();
      drag_frames.reset();
      end();
    };
    System::run(std::move(frames));
  }

  std::optional<float> scale(SDL_Window* window) override {
    constexpr float unscaled_dots_per_inch = 96;
    float dots_per_inch = 0;
    if (SDL_GetDisplayDPI(std::max(0, SDL_GetWindowDisplayIndex(window)), nullptr, &dots_per_inch,
                          nullptr) != 0)
      return std::nullopt;
    return dots_per_inch / unscaled_dots_per_inch;
  }

  void embed(SDL_Window* window, ForeignWindow parent) override {
    if (IsWindow(handle_of(parent)) == 0)
      throw Error(fmt::format("there is no window {} to draw in", parent));
    // Disabled, it leaves the mouse and the keys to its parent.
    SetWindowLongPtrW(handle_of(window), GWL_STYLE, WS_CHILD | WS_CLIPSIBLINGS | WS_DISABLED);
    SetParent(handle_of(window), handle_of(parent));
    follow_parent(window, parent);
    ShowWindow(handle_of(window), SW_SHOWNOACTIVATE);
  }

  bool follow_parent(SDL_Window* window, ForeignWindow parent) override {
    RECT outer{};
    RECT own{};
    if (GetClientRect(handle_of(parent), &outer) == 0 ||
        GetClientRect(handle_of(window), &own) == 0)
      return false;
    if (EqualRect(&outer, &own) == 0) {
      SetWindowPos(handle_of(window), nullptr, 0, 0, outer.right, outer.bottom,
                   SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED);
    }
    return true;
  }
};

}  // namespace

System& this_system() {
  static WindowsDesktop system;
  return system;
}

}  // namespace petri
