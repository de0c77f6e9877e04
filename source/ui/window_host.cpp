#include "ui/window_host.h"

#include <SDL_clipboard.h>

namespace petri {

std::optional<std::string> WindowHost::clipboard_text() {
  return this_system().clipboard_text();
}

void WindowHost::set_clipboard_text(const std::string& text) {
  this_system().set_clipboard_text(text);
}

void WindowHost::set_open(Panel panel, bool open) {
  if (is_open(panel) == open) return;
  const bool is_for_stamp = panel == Panel::OpenStamp;
  if ((panel == Panel::Open || is_for_stamp) && this_system().pick_file(is_for_stamp)) return;
  if (is_side_panel(panel)) {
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
