#include "ui/waking_input.h"

#include <SDL.h>

#include <cmath>
#include <string_view>

namespace petri {
namespace {

// Events cannot say, while the window is still finding its place.
std::optional<PixelPoint> mouse_on_desktop() {
  const char* const name = SDL_GetCurrentVideoDriver();
  const std::string_view driver = name != nullptr ? name : "";
  if (driver != "x11" && driver != "windows") return std::nullopt;
  PixelPoint place;
  SDL_GetGlobalMouseState(&place.x, &place.y);
  return place;
}

}  // namespace

bool WakingInput::is_waking(const SDL_Event& event, double now_seconds) {
  constexpr double letting_go_seconds = 0.3;  // For the hand that started it.
  constexpr double tremble_px = 10;
  if (!first_seconds_) first_seconds_ = now_seconds;
  const bool is_early = now_seconds < *first_seconds_ + letting_go_seconds;
  if (is_early) resting_place_ = mouse_on_desktop();
  const auto has_left_rest = [&](PixelPoint place) {
    const PixelPoint moved = place - resting_place_.value_or(place);
    return !is_early && std::hypot(moved.x, moved.y) > tremble_px;
  };
  switch (event.type) {
    case SDL_KEYDOWN:
      return event.key.repeat == 0;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEWHEEL:
    case SDL_FINGERDOWN:
      return true;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED) resting_place_ = mouse_on_desktop();
      return false;
    case SDL_MOUSEMOTION: {
      PixelPoint place;
      if (SDL_Window* const window = SDL_GetWindowFromID(event.motion.windowID))
        SDL_GetWindowPosition(window, &place.x, &place.y);
      place = {place.x + event.motion.x, place.y + event.motion.y};
      if (!resting_place_) resting_place_ = place;
      return has_left_rest(place);
    }
    default: {
      // On a monitor that the window does not cover, the mouse sends it no events.
      const std::optional<PixelPoint> place = mouse_on_desktop();
      return place && has_left_rest(*place);
    }
  }
}

}  // namespace petri
