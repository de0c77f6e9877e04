#include "ui/game_window.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/board/board_view.h"
#include "ui/event_router.h"
#include "ui/panels/folder_browser.h"
#include "ui/start_screen.h"

namespace petri {
namespace {

// All that lives on the graphics device, and so is made again if that is lost.
struct Graphics {
  RendererHandle renderer;
  Canvas canvas;
  BoardView board;
  SDL_RendererInfo info{};

  explicit Graphics(Window& window)
      : renderer(window.make_renderer()), canvas(renderer.get()), board(renderer.get()) {
    SDL_GetRendererInfo(renderer.get(), &info);
  }
};

Window::Options window_options(const GameWindow::Options& flags, const Settings& settings) {
  const PixelPoint size =
      flags.size.value_or(PixelPoint{settings.window_width_px, settings.window_height_px});
  return {.width_px = size.x,
          .height_px = size.y,
          .shrinks_to_screen = !flags.size,
          .fullscreen = flags.fullscreen || (settings.fullscreen && !flags.size)};
}

}  // namespace

class GameWindow::Loop {
 public:
  Loop(const Options& options, Preferences& preferences)
      : preferences_(preferences),
        window_(window_options(options, preferences.settings())),
        graphics_(std::make_unique<Graphics>(window_)),
        area_(window_.pixels()),
        first_size_(window_.normal_size()),
        saved_size_{0, 0, preferences.settings().window_width_px,
                    preferences.settings().window_height_px} {}

  PixelRect area() const { return area_; }
  std::string renderer_name() const { return graphics_->info.name; }
  FrameMeter& meter() { return meter_; }

  Game& start(GameOptions options, const Stop& stop) {
    constexpr double quiet_seconds = 0.3;
    double next_picture_seconds = steady_seconds() + quiet_seconds;
    StartScreen screen(window_, preferences_);
    const Checkpoint checkpoint([&](double fraction_done) {
      if (steady_seconds() < next_picture_seconds) return true;
      const bool keeps_waiting = screen.show(stage(), fraction_done);
      SDL_RenderPresent(graphics_->renderer.get());
      next_picture_seconds = steady_seconds() + 0.1;
      return keeps_waiting && !stop();
    });
    game_.emplace(std::move(options), preferences_, host_, checkpoint);
    interface_.emplace(*game_, host_, steady_seconds());
    router_.emplace(window_, host_, *interface_, *game_);
    return *game_;
  }

  void play(const Stop& stop, std::optional<double> seconds) {
    double due_seconds = 0;       // When there is next something new to show.
    double earliest_seconds = 0;  // The frame cap.
    double end_seconds = Widgets::never;
    while (!host_.has_quit() && !stop() && steady_seconds() < end_seconds) {
      if (take_events(std::min(std::max(due_seconds, earliest_seconds), end_seconds))) {
        due_seconds = 0;
      }
      const double now = steady_seconds();
      if (now < std::max(due_seconds, earliest_seconds)) continue;
      due_seconds = advance(now);
      const double period = frame_seconds();
      earliest_seconds = std::max(earliest_seconds + period, now + 0.9 * period);
      if (seconds) end_seconds = meter_.first_frame_seconds().value_or(now) + *seconds;
      seconds.reset();
    }
    // A stroke that was finished just before a signal belongs on the board.
    if (!host_.has_quit()) take_events(0);
  }

 private:
  Stage stage() const {
    const auto chosen = static_cast<float>(preferences_.settings().ui_scale);
    return {graphics_->canvas, area_,
            Stage::scale_for(area_, chosen > 0 ? chosen : window_.natural_scale()),
            steady_seconds()};
  }

  // Vsync cannot be relied on to hold frames back. Where it may, the cap stays just ahead of it.
  double frame_seconds() const {
    if (window_.is_minimised()) return 0.25;
    const bool is_software = (graphics_->info.flags & SDL_RENDERER_SOFTWARE) != 0;
    return is_software ? std::max(window_.refresh_seconds(), 1.0 / 60)
                       : 0.995 * window_.refresh_seconds();
  }

  // Sleeps until there is an event or it is time, and handles all that have come.
  bool take_events(double until_seconds) {
    const double wait_ms = std::ceil(1000 * (until_seconds - steady_seconds()));
    SDL_Event event;
    if (SDL_WaitEventTimeout(&event, static_cast<int>(std::clamp(wait_ms, 0.0, 1e9))) == 0) {
      return false;
    }
    do {
      handle(event);
    } while (!host_.has_quit() &&
             SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0);
    return true;
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_RENDER_DEVICE_RESET) {
      graphics_.reset();
      graphics_ = std::make_unique<Graphics>(window_);
    }
    if (event.type == SDL_WINDOWEVENT) follow_window();
    router_->route(event, stage());
  }

  void follow_window() {
    if (const PixelRect area = window_.pixels(); area != area_ && !area.empty()) {
      area_ = area;
      game_->handle(Resized{area});
    }
    // The size that the window opened at may be a flag's, which is never saved.
    window_.note_resize();
    const PixelRect size =
        window_.normal_size() == first_size_ ? saved_size_ : window_.normal_size();
    preferences_.settings().window_width_px = size.width;
    preferences_.settings().window_height_px = size.height;
  }

  // Only a change that the player makes is kept: not a flag's, nor ambient mode's.
  void remember_fullscreen() {
    const bool is_fullscreen = window_.is_fullscreen();
    if (game_->ambient.is_on() || std::exchange(was_fullscreen_, is_fullscreen) == is_fullscreen)
      return;
    preferences_.settings().fullscreen = is_fullscreen;
  }

  // Updates the game and shows it. Returns when that is next needed if no event comes first.
  double advance(double now) {
    const bool watches_mouse = router_->make_up_dropped_presses(stage());
    game_->update();
    remember_fullscreen();
    const double game_due = now + game_->seconds_until_update().value_or(Widgets::never);
    if (window_.is_minimised()) {
      meter_.interrupt();
      return game_due;
    }
    draw();
    const bool is_moving = game_->playback.is_playing() || graphics_->board.is_animating();
    return is_moving || watches_mouse ? now : std::min(game_due, interface_->redraw_seconds());
  }

  void draw() {
    const Stage now = stage();
    const bool is_at_rest = interface_->is_at_rest(now.now_seconds);
    if (std::exchange(was_at_rest_, is_at_rest) != is_at_rest) {
      SDL_ShowCursor(is_at_rest ? SDL_DISABLE : SDL_ENABLE);
      if (is_at_rest) game_->handle(PointerLeft{});
    }
    const Frame& frame = game_->frame();
    const bool is_playing = game_->playback.is_playing();
    // The measured speed takes a moment to come, and the painter reads 0 as paused.
    const double speed = frame.playing ? std::max(frame.generations_per_second, 1.0) : 0;
    graphics_->board.draw({.sample = frame.view,
                           .camera = game_->camera(),
                           .overlay = game_->overlay(),
                           .look = preferences_.look(),
                           .moment = {now.now_seconds, speed},
                           .cell_borders = preferences_.settings().cell_borders,
                           .line_pixels = std::max(1, static_cast<int>(now.pixels_per_point))});
    interface_->draw(now, is_playing ? meter_.recent_frames_per_second() : 0);
    SDL_RenderPresent(graphics_->renderer.get());
    using Motion = FrameMeter::Motion;
    const Motion when_paused = frame.playing ? Motion::Stopping : Motion::Paused;
    meter_.record(steady_seconds(), is_playing ? Motion::Running : when_paused, frame.generation);

    const std::string name =
        frame.info.name.empty() ? std::string(name_in_path(game_->files.path())) : frame.info.name;
    window_.set_title(name.empty() ? "Petri" : name + " - Petri");
  }

  Preferences& preferences_;
  Window window_;
  std::unique_ptr<Graphics> graphics_;
  PixelRect area_;
  PixelRect first_size_;
  PixelRect saved_size_;
  WindowHost host_{window_};
  std::optional<Game> game_;
  std::optional<Interface> interface_;
  std::optional<EventRouter> router_;
  FrameMeter meter_;
  bool was_fullscreen_ = window_.is_fullscreen();
  bool was_at_rest_ = false;
};

GameWindow::GameWindow(const Options& options, Preferences& preferences)
    : loop_(std::make_unique<Loop>(options, preferences)) {}

GameWindow::~GameWindow() = default;

PixelRect GameWindow::area() const {
  return loop_->area();
}

std::string GameWindow::renderer_name() const {
  return loop_->renderer_name();
}

Game& GameWindow::start(GameOptions options, const Stop& stop) {
  return loop_->start(std::move(options), stop);
}

void GameWindow::play(const Stop& stop, std::optional<double> seconds) {
  loop_->play(stop, seconds);
}

void GameWindow::wake() {
  wake_event_loop();
}

FrameMeter& GameWindow::meter() {
  return loop_->meter();
}

}  // namespace petri
