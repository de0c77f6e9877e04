#include "ui/platform/system.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>

#include "base/clock.h"
#include "ui/graphics/sdl_handles.h"

namespace petri {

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

void System::place_text_field(const std::optional<PixelRect>& field) {
  if (!field) return;
  SDL_Rect rect{field->x, field->y, field->width, field->height};
  SDL_SetTextInputRect(&rect);
}

std::optional<std::string> System::clipboard_text() {
  const SdlText text(SDL_GetClipboardText());
  return text ? text.get() : "";
}

void System::set_clipboard_text(const std::string& text) {
  SDL_SetClipboardText(text.c_str());
}

}  // namespace petri
