#include "ui/platform/system.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "base/clock.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {
namespace {

constexpr Sint32 cancelled_touches_code = 1;  // That of wake_event_loop() is 0.

}  // namespace

void cancel_touches() {
  SDL_Event event{.user = {.type = SDL_USEREVENT, .code = cancelled_touches_code}};
  SDL_PushEvent(&event);
}

bool cancels_touches(const SDL_Event& event) {
  return event.type == SDL_USEREVENT && event.user.code == cancelled_touches_code;
}

PixelRect bounds_of(const std::vector<Monitor>& monitors) {
  SDL_Rect all{};
  for (const auto& [index, bounds] : monitors) {
    const SDL_Rect each{bounds.x, bounds.y, bounds.width, bounds.height};
    SDL_UnionRect(&all, &each, &all);
  }
  return {all.x, all.y, all.w, all.h};
}

void System::run(Frames frames) {  // NOLINT(performance-unnecessary-value-param): others keep it.
  try {
    while (const std::optional<double> due_seconds = frames.make()) {
      // This leaves the event in the queue.
      if (const double wait_ms = std::ceil(1000 * (*due_seconds - steady_seconds())); wait_ms > 0)
        SDL_WaitEventTimeout(nullptr, static_cast<int>(std::min(wait_ms, 1e9)));
    }
  } catch (const DisplayLost&) {
    // The game is whole, and can still be saved.
  }
  frames.end();
}

void System::set_title(SDL_Window* window, const std::string& utf8) {
  SDL_SetWindowTitle(window, utf8.c_str());
}

bool System::is_fullscreen(SDL_Window* window) {
  return (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
}

void System::set_fullscreen(SDL_Window* window, bool fullscreen) {
  SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

std::vector<Monitor> System::monitors(SDL_Window* /*window*/) {
  std::vector<Monitor> all;
  for (int index = 0; index < SDL_GetNumVideoDisplays(); ++index) {
    if (SDL_Rect bounds; SDL_GetDisplayBounds(index, &bounds) == 0)
      all.push_back({index, {bounds.x, bounds.y, bounds.w, bounds.h}});
  }
  return all;
}

void System::cover(SDL_Window* window, const std::vector<Monitor>& covered, bool on) {
  if (covered.size() > 1) return lay_over(window, bounds_of(covered), on);
  const auto middle = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(covered.front().index));
  if (on) SDL_SetWindowPosition(window, middle, middle);
  set_fullscreen(window, on);
}

void System::lay_over(SDL_Window* window, const PixelRect& bounds, bool on) {
  SDL_SetWindowBordered(window, on ? SDL_FALSE : SDL_TRUE);
  SDL_SetWindowAlwaysOnTop(window, on ? SDL_TRUE : SDL_FALSE);
  if (!on) return;
  SDL_SetWindowPosition(window, bounds.x, bounds.y);
  SDL_SetWindowSize(window, bounds.width, bounds.height);
}

void System::embed(SDL_Window* /*window*/, ForeignWindow /*parent*/) {
  throw Error("Petri can draw in another program's window only on X11 and on Windows");
}

void System::place_text_field(const std::optional<PixelRect>& field) {
  if (!field) return;
  SDL_Rect rect{field->x, field->y, field->width, field->height};
  SDL_SetTextInputRect(&rect);
}

void System::open_address(const std::string& address) {
  if (SDL_OpenURL(address.c_str()) != 0) throw_sdl_error("open a browser");
}

std::optional<std::string> System::clipboard_text() {
  const SdlText text(SDL_GetClipboardText());
  return text ? text.get() : "";
}

void System::set_clipboard_text(const std::string& text) {
  SDL_SetClipboardText(text.c_str());
}

}  // namespace petri
