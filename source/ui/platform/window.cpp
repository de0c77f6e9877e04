#include "ui/platform/window.h"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/text.h"
#include "render/theme.h"
#include "ui/game_window.h"
#include "ui/graphics/argb.h"
#include "ui/graphics/mask.h"
#include "ui/platform/system.h"

namespace petri {
namespace {

// A glider on a rounded tile.
void set_icon(SDL_Window* window) {
  constexpr int side = 96;
  const Theme& theme = themes().front();
  const Mask tile = drawing_mask(
      "F 6 1.9 18 1.9 22.1 6 22.1 18 18 22.1 6 22.1 1.9 18 1.9 6 D 6 6 5 D 18 6 5 D 6 18 5 D 18 18 "
      "5",
      side);
  const Mask cells =
      drawing_mask("D 12 7 2.1 D 17 12 2.1 D 7 17 2.1 D 12 17 2.1 D 17 17 2.1", side);
  std::vector<Argb> pixels;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Colour cell =
          mixed(theme.ages[1], theme.ages[2], static_cast<double>(x + y) / (2 * side));
      pixels.push_back(faded(mixed(theme.panel, cell, cells.at(x, y) / 255.0).pixel(),
                             static_cast<float>(tile.at(x, y)) / 255));
    }
  }
  const SurfaceHandle icon(SDL_CreateRGBSurfaceWithFormatFrom(
      pixels.data(), side, side, 32, side * int{sizeof(Argb)}, SDL_PIXELFORMAT_ARGB8888));
  if (icon) SDL_SetWindowIcon(window, icon.get());
}

}  // namespace

Window::Video::Video(const WindowPlace& place) {
  this_system().prepare();
  if (place.spans_monitors || place.parent)
    this_system().prepare_to_place(place.parent.has_value());
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");  // Fingers has more to say than one mouse can.
  SDL_SetHint(SDL_HINT_APP_NAME, "Petri");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
  const bool chosen = is_variable_set("SDL_VIDEODRIVER");
  if (SDL_Init(SDL_INIT_VIDEO) == 0 && (chosen || !shows_nothing(SDL_GetCurrentVideoDriver())))
    return;
  const std::string cause = chosen ? std::string(" (") + SDL_GetError() + ")" : "";
  SDL_Quit();
  throw Error("there is no display to open a window on" + cause +
              "; 'petri run' works without one (see 'petri run --help')");
}

Window::Video::~Video() {
  this_system().watch_display(false);
  SDL_Quit();
}

Window::Window(const Options& options)
    : video_(options.place),
      normal_size_{0, 0, options.width_px, options.height_px},
      parent_(options.place.parent) {
  for (int* side : {&normal_size_.width, &normal_size_.height}) {
    if (options.grows_with_scale)
      *side = static_cast<int>(static_cast<float>(*side) * system_scale().value_or(1));
  }
  const auto shrink_to = [&](int width, int height) {
    constexpr int title_bar_px = 40;
    if (!options.shrinks_to_screen) return;
    normal_size_.width = std::min(normal_size_.width, width);
    normal_size_.height = std::min(normal_size_.height, height - title_bar_px);
  };
  if (SDL_Rect screen; SDL_GetDisplayUsableBounds(0, &screen) == 0) shrink_to(screen.w, screen.h);
  const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
  window_.reset(SDL_CreateWindow("Petri", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 normal_size_.width, normal_size_.height, flags));
  if (!window_) throw_sdl_error("open a window");
  choose_monitors(options.place);
  if (!chosen_monitors_.empty())
    shrink_to(chosen_monitors_.front().bounds.width, chosen_monitors_.front().bounds.height);
  // Making the first renderer may replace the window, which is better done before it is seen.
  first_renderer_ = make_renderer();
  centre_on_chosen_monitor();
  set_icon(window_.get());
  if (parent_) {
    this_system().embed(window_.get(), *parent_);
    SDL_PumpEvents();
    return;
  }
  SDL_ShowWindow(window_.get());
  if (!options.fullscreen) return;
  set_fullscreen(true);
  const SDL_DisplayMode mode = display_mode();
  if (is_fullscreen())
    await_size(covers_monitors_ ? bounds_of(chosen_monitors_) : PixelRect{0, 0, mode.w, mode.h});
}

void Window::choose_monitors(const WindowPlace& place) {
  if (!place.monitor && !place.spans_monitors) return;
  chosen_monitors_ = this_system().monitors(window_.get());
  if (!place.monitor) return;
  if (*place.monitor > std::ssize(chosen_monitors_)) {
    throw Error(fmt::format("there is no display {}: this desktop has {}, numbered from 1",
                            *place.monitor, counted_noun(chosen_monitors_.size(), "monitor")));
  }
  chosen_monitors_ = {chosen_monitors_[*place.monitor - 1]};
}

void Window::centre_on_chosen_monitor() {
  if (chosen_monitors_.empty()) return;
  const PixelRect size = normal_size_;
  const PixelRect monitor = chosen_monitors_.front().bounds;
  SDL_SetWindowSize(window_.get(), size.width, size.height);
  SDL_SetWindowPosition(window_.get(), monitor.x + std::max(0, monitor.width - size.width) / 2,
                        monitor.y + std::max(0, monitor.height - size.height) / 2);
}

// The window manager resizes the window in its own time, and the first board should fit the result.
void Window::await_size(const PixelRect& size) {
  for (const Stopwatch waited; waited.seconds() < 0.5; SDL_Delay(5)) {
    SDL_PumpEvents();
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_.get(), &width, &height);
    if (width == size.width && height == size.height) return;
  }
}

RendererHandle Window::make_renderer() {
  if (first_renderer_) return std::move(first_renderer_);
  RendererHandle renderer(
      SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC));
  if (!renderer) {
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
    renderer.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_SOFTWARE));
  }
  if (!renderer) throw_sdl_error("draw in the window");
  return renderer;
}

PixelRect Window::pixels() const {
  PixelRect area;
  if (SDL_Renderer* const renderer = SDL_GetRenderer(window_.get())) {
    SDL_GetRendererOutputSize(renderer, &area.width, &area.height);
  }
  return area;
}

PixelPoint Window::pixel_at(int x, int y) const {
  int width = 1;
  SDL_GetWindowSize(window_.get(), &width, nullptr);
  const std::int64_t width_px = pixels().width;
  return {static_cast<int>(x * width_px / width), static_cast<int>(y * width_px / width)};
}

PixelPoint Window::pixel_at_desktop(int x, int y) const {
  SDL_Point corner{};
  SDL_GetWindowPosition(window_.get(), &corner.x, &corner.y);
  return pixel_at(x - corner.x, y - corner.y);
}

void Window::note_resize() {
  if (covers_monitors_ || parent_ ||
      (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0) {
    return;
  }
  SDL_GetWindowSize(window_.get(), &normal_size_.width, &normal_size_.height);
}

SDL_DisplayMode Window::display_mode() const {
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(std::max(0, SDL_GetWindowDisplayIndex(window_.get())), &mode);
  return mode;
}

float Window::natural_scale() const {
  if (const std::optional<float> scale = system_scale()) return *scale;
  constexpr int probe = 1000;
  const float density = static_cast<float>(pixel_at(probe, 0).x) / probe;
  if (density > 1) return density;
  // In quarter steps, by how many times 1080 lines the screen has.
  const SDL_DisplayMode mode = display_mode();
  const int quarters = std::min(mode.w, mode.h) * 4 / 1080;
  return std::max(1.0F, static_cast<float>(quarters) / 4);
}

double Window::refresh_seconds() const {
  const int hertz = display_mode().refresh_rate;
  return 1.0 / (hertz >= 24 ? hertz : 60);
}

bool Window::is_minimised() const {
  return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

bool Window::is_fullscreen() const {
  return parent_ || covers_monitors_ || this_system().is_fullscreen(window_.get());
}

void Window::set_fullscreen(bool fullscreen) {
  if (fullscreen == is_fullscreen() || parent_) return;
  was_shown_fullscreen_ = false;
  if (chosen_monitors_.empty()) return this_system().set_fullscreen(window_.get(), fullscreen);
  this_system().cover(window_.get(), chosen_monitors_, fullscreen);
  covers_monitors_ = fullscreen;
  // SDL3 may yet take it for fullscreen, and would keep it so if it were moved.
  if (!is_fullscreen()) centre_on_chosen_monitor();
}

// SDL itself leaves fullscreen for as long as the window is minimised.
void Window::follow_window_manager() {
  const bool is_expected = is_fullscreen() && !is_minimised();
  const bool is_shown = is_expected && this_system().is_shown_fullscreen(window_.get());
  if (std::exchange(was_shown_fullscreen_, is_shown) && is_expected && !is_shown)
    set_fullscreen(false);
}

bool Window::follow_parent() {
  return !parent_ || this_system().follow_parent(window_.get(), *parent_);
}

void Window::keep_screen_on(bool on) {
  if (std::exchange(keeps_screen_on_, on) == on) return;
  if (on) {
    SDL_DisableScreenSaver();
  } else {
    SDL_EnableScreenSaver();
  }
}

void Window::place_text_field(std::optional<PixelRect> field) const {
  constexpr int probe = 1000;
  const int density = std::max(1, pixel_at(probe, 0).x);
  if (field) {
    for (int* pixels : {&field->x, &field->y, &field->width, &field->height})
      *pixels = *pixels * probe / density;
  }
  this_system().place_text_field(field);
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) this_system().set_title(window_.get(), title);
}

bool is_sdl2_compat() {
  SDL_version version;
  SDL_GetVersion(&version);
  return version.minor >= 30 && version.patch >= 50;
}

bool is_variable_set(const char* name) {
  const char* const value = SDL_getenv(name);
  return value != nullptr && *value != '\0';
}

bool shows_nothing(std::string_view driver) {
  return driver == "offscreen" || driver == "dummy" || driver == "evdev";
}

void wake_event_loop() {
  // A thread that loses the display in SDL leaves a lock held there, so no other may be waiting for
  // it.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  SDL_Event event{.type = SDL_USEREVENT};
  try {
    if (!this_system().has_lost_display()) SDL_PushEvent(&event);
  } catch (const DisplayLost&) {
    // The loop has been woken by the loss itself.
  }
}

}  // namespace petri
