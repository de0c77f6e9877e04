#include <SDL.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "ui/platform/system.h"
#include "ui/platform/windows/session_end.h"

namespace petri {
namespace {

// petri.manifest makes the program aware of scaling, so its window and the mouse are in pixels.
class WindowsDesktop : public System {
 public:
  void run(Frames frames) override {
    std::optional<SessionEndWatch> watch(frames.save_now);
    frames.end = [&watch, end = frames.end] {
      watch.reset();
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
};

}  // namespace

System& this_system() {
  static WindowsDesktop system;
  return system;
}

}  // namespace petri
