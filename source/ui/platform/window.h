#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/pixels.h"
#include "ui/graphics/sdl_handles.h"
#include "ui/platform/system.h"
#include "ui/platform/window_place.h"

namespace petri {

// SDL's video system and its one window.
class Window {
 public:
  struct Options {
    // Without a size, it suits the screen.
    int width_px = 0;
    int height_px = 0;
    bool grows_with_scale = false;
    bool shrinks_to_screen = false;
    bool fullscreen = false;
    WindowPlace place;
  };

  // Throws an Error if there is no display, unless SDL_VIDEODRIVER asks for an invisible one, or
  // if there is no such place.
  explicit Window(const Options& options);

  // Accelerated with vsync if it can be, and otherwise in software. One at a time.
  RendererHandle make_renderer();

  // What can be drawn on. A high-density screen has more pixels than the desktop's units.
  PixelRect pixels() const;
  PixelPoint pixel_at(int x, int y) const;
  PixelPoint pixel_at_desktop(int x, int y) const;
  // In the desktop's units, as it last was when it was neither fullscreen nor maximised.
  PixelRect normal_size() const { return normal_size_; }
  void note_resize();
  std::optional<float> system_scale() const { return this_system().scale(window_.get()); }
  // The interface's scale that suits this screen, since X11 has no scaling of its own.
  float natural_scale() const;
  double refresh_seconds() const;

  bool is_minimised() const;
  bool is_fullscreen() const;
  void set_fullscreen(bool fullscreen);
  // After each event of the window's: leaves fullscreen if the window manager has.
  void follow_window_manager();
  bool is_embedded() const { return parent_.has_value(); }
  // Once a frame. False if the window that it lay in has gone.
  bool follow_parent();
  void keep_screen_on(bool on);
  // In pixels: where an input method should show its choices, or a phone offer its keyboard.
  void place_text_field(std::optional<PixelRect> field) const;
  void set_title(const std::string& title);

 private:
  struct Video {
    explicit Video(const WindowPlace& place);
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
  };

  SDL_DisplayMode display_mode() const;
  void choose_monitors(const WindowPlace& place);
  void centre_on_chosen_monitor();
  void await_size(const PixelRect& size);

  Video video_;
  WindowHandle window_;
  // Until it is asked for. In a browser, destroying it would take the mouse's events along.
  RendererHandle first_renderer_;
  PixelRect normal_size_;
  std::optional<ForeignWindow> parent_;
  std::vector<Monitor> chosen_monitors_;  // If there are any, fullscreen covers those.
  bool covers_monitors_ = false;
  bool was_shown_fullscreen_ = false;
  bool keeps_screen_on_ = false;
  std::string title_;
};

// Whether SDL2 is really SDL3 behind sdl2-compat.
bool is_sdl2_compat();

bool is_variable_set(const char* name);
// Whether one of SDL's video drivers is of those that need no display.
bool shows_nothing(std::string_view driver);
// Safe from any thread: ends a wait for events.
void wake_event_loop();

}  // namespace petri
