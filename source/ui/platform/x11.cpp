#include "ui/platform/x11.h"

#include <SDL_syswm.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <atomic>

namespace petri {
namespace {

std::atomic<bool> display_is_lost = false;

int throw_display_lost(Display*) {
  display_is_lost = true;
  throw DisplayLost();
}

}  // namespace

DisplayWatch::DisplayWatch() {
  XSetIOErrorHandler(throw_display_lost);
}

DisplayWatch::~DisplayWatch() {
  XSetIOErrorHandler(nullptr);
}

bool DisplayWatch::is_lost() {
  return display_is_lost;
}

bool set_x11_title(SDL_Window* window, const std::string& utf8) {
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version);
  if (SDL_GetWindowWMInfo(window, &info) != SDL_TRUE || info.subsystem != SDL_SYSWM_X11)
    return false;
  Display* const display = info.info.x11.display;
  const ::Window id = info.info.x11.window;
  Xutf8SetWMProperties(display, id, utf8.c_str(), nullptr, nullptr, 0, nullptr, nullptr, nullptr);
  XChangeProperty(display, id, XInternAtom(display, "_NET_WM_NAME", False),
                  XInternAtom(display, "UTF8_STRING", False), 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(utf8.data()),
                  static_cast<int>(utf8.size()));
  XFlush(display);
  return true;
}

}  // namespace petri
