#include "ui/waiting_screen.h"

#include <SDL_events.h>

#include "game/board/appearance.h"
#include "ui/game_window.h"
#include "ui/hud/notices.h"
#include "ui/platform/keys.h"

namespace petri {
namespace {

bool is_quit_key(const SDL_Keysym& key, const Keymap& keymap) {
  const std::optional<KeyChord> chord = chord_of_key(key);
  return chord && keymap.command_for(*chord) == find_command("window.quit");
}

}  // namespace

bool WaitingScreen::show(const Stage& stage, const Progress& progress) {
  const bool heeds_quit = on_quit_ == OnQuit::GiveUp;
  using Kind = WidgetEvent::Kind;
  SDL_PumpEvents();
  SDL_Event event;
  // Keys and buttons only: the window's own events wait for the game.
  while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) > 0) {
    if (event.type == SDL_KEYDOWN &&
        (event.key.keysym.sym == SDLK_ESCAPE ||
         (heeds_quit && is_quit_key(event.key.keysym, preferences_.keymap())))) {
      return false;
    }
    if (event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP) continue;
    widgets_.set_pointer(stage.spot_at(window_.pixel_at(event.button.x, event.button.y)));
    const Kind kind = event.type == SDL_MOUSEBUTTONDOWN ? Kind::Press : Kind::Release;
    if (!pass(stage, kind, progress)) return false;
  }
  return pass(stage, Kind::None, progress) && !(heeds_quit && SDL_HasEvent(SDL_QUIT) == SDL_TRUE);
}

bool WaitingScreen::pass(const Stage& stage, WidgetEvent::Kind kind, const Progress& progress) {
  const Box window = stage.box();
  const Theme& theme = theme_or_default(preferences_.settings().theme);
  stage.canvas.begin_pass(stage.pixels_per_point, kind == WidgetEvent::Kind::None);
  stage.canvas.fill(window, theme.background.pixel());
  widgets_.begin_pass(stage.canvas, Skin::of(theme), window, {kind}, stage.now_seconds);
  const Box size = progress_box(window.inset(measure::gap));
  const bool stops = show_progress(widgets_, window.centred(size.width, size.height), progress);
  widgets_.end_pass();
  return !stops;
}

}  // namespace petri
