#include <SDL.h>

#include <algorithm>
#include <optional>

#include "ui/platform/system.h"

namespace petri {
namespace {

// petri.manifest makes the program aware of scaling, so its window and the mouse are in pixels.
class WindowsDesktop : public System {
 public:
  std::optional<float> scale(SDL_Window* window) override {
    constexpr float unscaled_dots_per_inch = 96;
    float dots_per_inch = 0;
    if (SDL_GetDisplayDPI(std::max(0, SDL_GetWindowDisplayIndex(window)), nullptr, &dots_per_inch,
                          nullptr) != 0)
      return std::nullopt;
    return dots_per_inch / unscaled_dots_per_inch;
  }
};

}  // namespace

System& this_system() {
  static WindowsDesktop system;
  return system;
}

}  // namespace petri
