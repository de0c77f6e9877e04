#include <atomic>
#include <string>
#include <string_view>

#include "ui/platform/system.h"
#include "ui/platform/window.h"

// Xlib's macros must come after all else.
#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace petri {
namespace {

std::atomic<bool> display_is_lost = false;

int throw_display_lost(Display*) {
  display_is_lost = true;
  throw DisplayLost();
}

class FreeDesktop : public System {
 public:
  // Wayland's library prints a complaint of its own if it is tried where it cannot be. Where it can
  // be, SDL2 would still prefer X11, which is blurred on a scaled screen; sdl2-compat knows better.
  void prepare() override {
    // The desktop matches these to petri.desktop.
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "petri", 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "petri", 0);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");

    const bool has_wayland = is_variable_set("WAYLAND_DISPLAY");
    if (is_variable_set("SDL_VIDEODRIVER") || (has_wayland && is_sdl2_compat())) return;
    std::string names = has_wayland ? "wayland" : "";
    for (int i = 0; i < SDL_GetNumVideoDrivers(); ++i) {
      const std::string_view name = SDL_GetVideoDriver(i);
      if (!shows_nothing(name) && name != "wayland")
        names.append(names.empty() ? "" : ",").append(name);
    }
    if (!names.empty())
      SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, names.c_str(), SDL_HINT_OVERRIDE);
  }

  void watch_display(bool on) override { XSetIOErrorHandler(on ? throw_display_lost : nullptr); }
  bool has_lost_display() const override { return display_is_lost; }

  // SDL drops a title that is not ASCII unless the locale is UTF-8, and then gives WM_NAME a type
  // that tools which find windows by name cannot read.
  void set_title(SDL_Window* window, const std::string& utf8) override {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) != SDL_TRUE || info.subsystem != SDL_SYSWM_X11)
      return System::set_title(window, utf8);
    Display* const display = info.info.x11.display;
    const ::Window id = info.info.x11.window;
    Xutf8SetWMProperties(display, id, utf8.c_str(), nullptr, nullptr, 0, nullptr, nullptr, nullptr);
    XChangeProperty(display, id, XInternAtom(display, "_NET_WM_NAME", False),
                    XInternAtom(display, "UTF8_STRING", False), 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(utf8.data()),
                    static_cast<int>(utf8.size()));
    XFlush(display);
  }
};

}  // namespace

System& this_system() {
  static FreeDesktop system;
  return system;
}

}  // namespace petri
