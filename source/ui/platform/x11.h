#pragma once

#include <string>

struct SDL_Window;

namespace petri {

// What SDL2 cannot do on X11.

// Xlib ends the process when its server goes away. While a DisplayWatch exists, the SDL call that
// notices throws this instead. It is no std::exception, so that nothing takes it for a mere
// message. Afterwards SDL must not be called again.
struct DisplayLost {};

class DisplayWatch {
 public:
  DisplayWatch();
  DisplayWatch(const DisplayWatch&) = delete;
  DisplayWatch& operator=(const DisplayWatch&) = delete;
  ~DisplayWatch();

  static bool is_lost();
};

// SDL drops a title that is not ASCII unless the locale is UTF-8, and then gives WM_NAME a type
// that tools which find windows by name cannot read. False if the window is not an X11 one.
bool set_x11_title(SDL_Window* window, const std::string& utf8);

}  // namespace petri
