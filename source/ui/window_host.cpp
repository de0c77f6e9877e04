#include "ui/window_host.h"

#include <SDL_clipboard.h>

namespace petri {

std::string WindowHost::clipboard_text() {
  const SdlText text(SDL_GetClipboardText());
  return text ? text.get() : "";
}

void WindowHost::set_clipboard_text(const std::string& text) {
  SDL_SetClipboardText(text.c_str());
}

void WindowHost::set_open(Panel panel, bool open) {
  if (is_open(panel) == open) return;
  if (panel == Panel::Graph || panel == Panel::Timeline || panel == Panel::Minimap ||
      panel == Panel::Performance) {
    if (beside_.erase(panel) == 0) beside_.insert(panel);
    return;
  }
  front_ = open ? std::optional(panel) : std::nullopt;
  ++front_changes_;
}

bool WindowHost::close_front_panel() {
  if (!front_) return false;
  set_open(*front_, false);
  return true;
}

}  // namespace petri
