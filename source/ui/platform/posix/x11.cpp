#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/platform/system.h"
#include "ui/platform/window.h"

// Xlib's macros must come after all else.
#include <SDL.h>
#include <SDL_syswm.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xlibint.h>
#include <X11/Xutil.h>
#include <X11/extensions/Xinerama.h>
#undef min
#undef max

namespace petri {
namespace {

std::atomic<bool> display_is_lost = false;

int throw_display_lost(Display*) {
  display_is_lost = true;
  throw DisplayLost();
}

// SDL speaks of other programs' windows: the frame around its own, one that pastes, one that drops
// a file. Any of them may have gone by then, and Xlib would exit.
void forgive_windows_that_have_gone() {
  static const XErrorHandler usual = XSetErrorHandler([](Display* display, XErrorEvent* error) {
    const bool is_own = (error->resourceid & ~display->resource_mask) == display->resource_base;
    return error->error_code == BadWindow && !is_own ? 0 : usual(display, error);
  });
}

struct X11Window {
  Display* display = nullptr;
  ::Window id = 0;

  // Nothing under another of SDL's drivers.
  static std::optional<X11Window> of(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) != SDL_TRUE || info.subsystem != SDL_SYSWM_X11)
      return std::nullopt;
    return X11Window{info.info.x11.display, info.info.x11.window};
  }

  Atom atom(const char* name) const { return XInternAtom(display, name, False); }
  ::Window root() const { return DefaultRootWindow(display); }
  ::Window other(ForeignWindow number) const {
    return number == desktop_background ? root() : static_cast<::Window>(number);
  }

  bool lists(::Window window, const char* property, const char* wanted) const {
    constexpr long most_atoms = 4096;
    Atom type = 0;
    int format = 0;
    unsigned long count = 0;
    unsigned long bytes_left = 0;
    unsigned char* bytes = nullptr;
    XGetWindowProperty(display, window, atom(property), 0, most_atoms, False, XA_ATOM, &type,
                       &format, &count, &bytes_left, &bytes);
    const auto* const atoms = reinterpret_cast<const Atom*>(bytes);
    const bool is_listed = std::count(atoms, atoms + count, atom(wanted)) > 0;
    XFree(bytes);
    return is_listed;
  }

  bool window_manager_supports(const char* feature) const {
    return lists(root(), "_NET_SUPPORTED", feature);
  }

  void ask_window_manager(const char* request, const std::array<long, 5>& values) const {
    XEvent event{
        .xclient = {
            .type = ClientMessage, .window = id, .message_type = atom(request), .format = 32}};
    std::ranges::copy(values, event.xclient.data.l);
    XSendEvent(display, root(), False, SubstructureNotifyMask | SubstructureRedirectMask, &event);
    XFlush(display);
  }
};

class FreeDesktop : public System {
 public:
  // Wayland's library prints a complaint of its own if it is tried where it cannot be. Where it can
  // be, SDL2 would still prefer X11, which is blurred on a scaled screen; sdl2-compat knows better.
  void prepare() override {
    forgive_windows_that_have_gone();
    // The desktop matches these to petri.desktop.
    SDL_setenv("SDL_VIDEO_X11_WMCLASS", "petri", 0);
    SDL_setenv("SDL_VIDEO_WAYLAND_WMCLASS", "petri", 0);
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // Through XInput, SDL3 hears a quick click twice: from the mouse, and again when the window
    // manager passes it on. Without it, a touch screen acts as a mouse.
    if (is_sdl2_compat()) SDL_SetHint("SDL_VIDEO_X11_XINPUT2", "0");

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

  void prepare_to_place(bool has_parent) override {
    // That may go at any moment and take this window along, and Xlib would then exit.
    if (has_parent) XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
    // Wayland lets no program place its window.
    if (is_variable_set("DISPLAY") && !is_variable_set("SDL_VIDEODRIVER"))
      SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
  }

  void watch_display(bool on) override { XSetIOErrorHandler(on ? throw_display_lost : nullptr); }
  bool has_lost_display() const override { return display_is_lost; }

  // SDL drops a title that is not ASCII unless the locale is UTF-8, and then gives WM_NAME a type
  // that tools which find windows by name cannot read.
  void set_title(SDL_Window* window, const std::string& utf8) override {
    const std::optional<X11Window> own = X11Window::of(window);
    if (!own) return System::set_title(window, utf8);
    const auto [display, id] = *own;
    Xutf8SetWMProperties(display, id, utf8.c_str(), nullptr, nullptr, 0, nullptr, nullptr, nullptr);
    XChangeProperty(display, id, own->atom("_NET_WM_NAME"), own->atom("UTF8_STRING"), 8,
                    PropModeReplace, reinterpret_cast<const unsigned char*>(utf8.data()),
                    static_cast<int>(utf8.size()));
    XFlush(display);
  }

  bool is_shown_fullscreen(SDL_Window* window) override {
    const std::optional<X11Window> own = X11Window::of(window);
    if (!own) return System::is_shown_fullscreen(window);
    return own->lists(own->id, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN");
  }

  // Window managers number them as Xinerama does, and SDL in its own way.
  std::vector<Monitor> monitors(SDL_Window* window) override {
    const std::optional<X11Window> own = X11Window::of(window);
    int count = 0;
    XineramaScreenInfo* const screens = own ? XineramaQueryScreens(own->display, &count) : nullptr;
    if (screens == nullptr) return System::monitors(window);
    std::vector<Monitor> all(count);
    std::transform(screens, screens + count, all.begin(), [](const XineramaScreenInfo& screen) {
      return Monitor{screen.screen_number,
                     {screen.x_org, screen.y_org, screen.width, screen.height}};
    });
    XFree(screens);
    return all;
  }

  void cover(SDL_Window* window, const std::vector<Monitor>& covered, bool on) override {
    const std::optional<X11Window> own = X11Window::of(window);
    if (!own) return System::cover(window, covered, on);
    if (!own->window_manager_supports(covered.size() > 1 ? "_NET_WM_FULLSCREEN_MONITORS"
                                                         : "_NET_WM_STATE_FULLSCREEN")) {
      const PixelRect bounds = bounds_of(covered);
      lay_over(window, bounds, on);
      // SDL still allows for the frame that has just gone.
      if (on) XMoveWindow(own->display, own->id, bounds.x, bounds.y);
      return;
    }
    constexpr long from_a_program = 1;
    const auto outermost = [&](auto distance) {
      return long{std::ranges::max(covered, {}, [&](const Monitor& monitor) {
                    return distance(monitor.bounds);
                  }).index};
    };
    own->ask_window_manager(
        "_NET_WM_FULLSCREEN_MONITORS",
        {outermost([](const PixelRect& bounds) { return -bounds.y; }),
         outermost([](const PixelRect& bounds) { return bounds.bottom(); }),
         outermost([](const PixelRect& bounds) { return -bounds.x; }),
         outermost([](const PixelRect& bounds) { return bounds.right(); }), from_a_program});
    const auto fullscreen = static_cast<long>(own->atom("_NET_WM_STATE_FULLSCREEN"));
    own->ask_window_manager("_NET_WM_STATE", {on ? 1 : 0, fullscreen, 0, from_a_program, 0});
  }

  // A window of its own suits any renderer, whatever the parent's visual is.
  void embed(SDL_Window* window, ForeignWindow parent) override {
    const std::optional<X11Window> own = X11Window::of(window);
    if (!own) return System::embed(window, parent);
    XSetWindowAttributes unmanaged{.override_redirect = True};
    XChangeWindowAttributes(own->display, own->id, CWOverrideRedirect, &unmanaged);
    if (!follow_parent(window, parent))
      throw Error(fmt::format("there is no window {:#x} to draw in", parent));
    XReparentWindow(own->display, own->id, own->other(parent), 0, 0);
    if (own->other(parent) == own->root()) XLowerWindow(own->display, own->id);
    XMapWindow(own->display, own->id);
    XSync(own->display, False);
  }

  bool follow_parent(SDL_Window* window, ForeignWindow parent) override {
    const std::optional<X11Window> own = X11Window::of(window);
    if (!own) return false;
    XWindowAttributes outer{};
    if (XGetWindowAttributes(own->display, own->other(parent), &outer) == 0) {
      // SDL would wait for ever to hear that a window which no longer exists has been hidden.
      XEvent hidden{
          .xunmap = {
              .type = UnmapNotify, .display = own->display, .event = own->id, .window = own->id}};
      XPutBackEvent(own->display, &hidden);
      SDL_HideWindow(window);
      return false;
    }
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    if (width != outer.width || height != outer.height)
      XResizeWindow(own->display, own->id, outer.width, outer.height);
    return true;
  }
};

}  // namespace

System& this_system() {
  static FreeDesktop system;
  return system;
}

}  // namespace petri
