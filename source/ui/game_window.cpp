#include "ui/game_window.h"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "base/os/paths.h"
#include "formats/text_encoding.h"
#include "ui/board/board_view.h"
#include "ui/board_drawing.h"
#include "ui/event_router.h"
#include "ui/frame_pacer.h"
#include "ui/photographer.h"
#include "ui/platform/system.h"
#include "ui/waiting_screen.h"
#include "ui/waking_input.h"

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
          .grows_with_scale = !flags.size && size == PixelPoint{Settings().window_width_px,
                                                                Settings().window_height_px},
          .shrinks_to_screen = !flags.size,
          .fullscreen = flags.fullscreen || (settings.fullscreen && !flags.size),
          .place = flags.place};
}

}  // namespace

class GameWindow::Loop {
 public:
  Loop(const Options& options, Preferences& preferences)
      : preferences_(preferences),
        is_screensaver_(options.is_screensaver),
        window_(window_options(options, preferences.settings())),
        graphics_(std::make_unique<Graphics>(window_)),
        area_(window_.pixels()),
        first_size_(window_.normal_size()),
        saved_size_{0, 0, preferences.settings().window_width_px,
                    preferences.settings().window_height_px},
        host_(window_, options.traits.value_or(this_system().traits())) {
    if (is_screensaver_) SDL_ShowCursor(SDL_DISABLE);
    // On a dense screen a newcomer's cells would be too small to draw with.
    if (std::error_code unknown;
        window_.system_scale() && !std::filesystem::exists(as_path(preferences.path()), unknown)) {
      int& cell_size_px = preferences.settings().cell_size_px;
      cell_size_px = std::clamp(
          static_cast<int>(static_cast<float>(cell_size_px) * window_.natural_scale()), 1, 64);
    }
  }

  PixelRect area() const { return area_; }
  std::string renderer_name() const { return graphics_->info.name; }
  FrameMeter& meter() { return meter_; }
  const Interface& shown_interface() const { return *interface_; }
  void commit_typing() { interface_->commit_typing(); }
  void save_now() {
    commit_typing();
    game_->save_now();
  }
  void take_as_stamp(const std::string& path) {
    game_->board().cut_and_paste.pick_up_file(path);
    due_seconds_ = 0;
  }
  void warn(const std::string& text) {
    game_->messages.warn({text});
    due_seconds_ = 0;
  }

  void take_back(const std::string& text) {
    game_->messages.withdraw_info();
    warn(text);
  }
  void make_frame_now() {
    SDL_PumpEvents();
    take_events();
    due_seconds_ = advance(steady_seconds());
  }
  bool has_control_at(int x, int y) const {
    return interface_->covers(stage().spot_at(window_.pixel_at(x, y)));
  }

  Checkpoint waiting(const std::string& label, WaitingScreen::OnQuit on_quit, const Stop& stop) {
    constexpr double quiet_seconds = 0.3;
    const auto screen = std::make_shared<WaitingScreen>(window_, preferences_, on_quit);
    return Checkpoint([=, this, next_picture_seconds = steady_seconds() + quiet_seconds,
                       keeps_waiting = true](double fraction_done) mutable {
      if (steady_seconds() < next_picture_seconds) return keeps_waiting;
      try {
        if (!has_lost_display()) {
          keeps_waiting = screen->show(stage(), {label, fraction_done}) && keeps_waiting;
          SDL_RenderPresent(graphics_->renderer.get());
        }
      } catch (const DisplayLost&) {
        // The work goes on unseen.
      }
      next_picture_seconds = steady_seconds() + 0.1;
      return keeps_waiting = keeps_waiting && !stop();
    });
  }

  Game& start(GameOptions options, const Stop& stop) {
    clock_ = options.clock;
    options.make_photographer = make_photographer;
    options.copy_painter = [this] { return graphics_->board.painter().for_copy(); };
    game_.emplace(std::move(options), preferences_, host_,
                  waiting("Preparing the board", WaitingScreen::OnQuit::GiveUp, stop));
    this_system().watch_display(true);
    interface_.emplace(*game_, host_, clock_());
    router_.emplace(window_, host_, *interface_, *game_);
    return *game_;
  }

  // See Frames::make_amid_events.
  enum class Pumping { Allowed, UnderWay };

  std::optional<double> make_frame(Pumping pumping = Pumping::Allowed) {
    if (!window_.follow_parent()) host_.quit();
    if (pumping == Pumping::Allowed) SDL_PumpEvents();
    take_events();
    if (host_.has_quit()) return std::nullopt;
    if (const double now = steady_seconds(); now >= next_frame_seconds()) {
      pacer_.frame_began(now, screen());
      due_seconds_ = advance(now, pumping);
    }
    return host_.has_quit() ? std::nullopt : std::optional(next_frame_seconds());
  }

  void handle(const SDL_Event& event) {
    if (event.type == SDL_RENDER_DEVICE_RESET) {
      graphics_.reset();
      graphics_ = std::make_unique<Graphics>(window_);
    }
    if (event.type == SDL_WINDOWEVENT) follow_window();
    if (!is_screensaver_) {
      router_->route(event, stage());
    } else if (event.type == SDL_QUIT ||
               (!window_.is_embedded() && waking_.is_waking(event, steady_seconds()))) {
      host_.quit();
    }
    due_seconds_ = 0;
  }

 private:
  Stage stage() const {
    const auto chosen = static_cast<float>(preferences_.settings().ui_scale);
    const float natural = window_.natural_scale();
    const float wanted = chosen > 0 ? chosen * this_system().full_size_scale() : natural;
    return {graphics_->canvas, area_, Stage::scale_for(area_, wanted, natural, host_.traits()),
            clock_(), natural};
  }

  double next_frame_seconds() const { return std::max(due_seconds_, pacer_.earliest_seconds()); }

  // The software renderer takes the CPU from the board, so it is held to 60 frames a second.
  FramePacer::Screen screen() const {
    if (window_.is_minimised()) return {0.25};
    if ((graphics_->info.flags & SDL_RENDERER_SOFTWARE) != 0)
      return {std::max(window_.refresh_seconds(), 1.0 / 60)};
    return {window_.refresh_seconds(), (graphics_->info.flags & SDL_RENDERER_PRESENTVSYNC) != 0};
  }

  void take_events() {
    SDL_Event event;
    while (!host_.has_quit() &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
      handle(event);
    }
  }

  void follow_window() {
    window_.follow_window_manager();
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
  double advance(double now, Pumping pumping = Pumping::Allowed) {
    const bool watches_mouse =
        pumping == Pumping::Allowed && router_->make_up_dropped_presses(stage());
    router_->look_for_long_press(stage());
    const bool is_coasting = router_->coast(stage());
    game_->update();
    remember_fullscreen();
    window_.keep_screen_on(!is_screensaver_ && window_.is_fullscreen() && !window_.is_minimised() &&
                           game_->board().playback.is_playing());
    // Nothing tells of a change to the window that this one lies in.
    const double longest_rest_seconds = window_.is_embedded() ? 0.5 : Widgets::never;
    const double game_due = now + std::min(game_->seconds_until_update().value_or(Widgets::never),
                                           longest_rest_seconds);
    if (window_.is_minimised()) {
      meter_.interrupt();
      return game_due;
    }
    // A resting board's few frames each wake the window.
    const bool is_idle = game_->board().frame().is_idle || game_->stress.is_in_front();
    if (is_idle) meter_.interrupt();
    draw();
    router_->follow_focus(stage());
    router_->follow_panels();
    const bool is_moving =
        !is_idle && (game_->board().playback.is_playing() || graphics_->board.is_animating());
    if (is_moving || watches_mouse || is_coasting) return now;
    const double controls_seconds = std::min(
        interface_->redraw_seconds(), router_->long_press_seconds().value_or(Widgets::never));
    return std::min(game_due, controls_seconds - clock_() + steady_seconds());
  }

  void record_picture() {
    if (!game_->recorder.wants_picture()) return;
    Picture picture{area_.width, area_.height};
    picture.pixels.resize(static_cast<std::size_t>(area_.width) * area_.height);
    const SDL_Rect all{0, 0, area_.width, area_.height};
    if (SDL_RenderReadPixels(graphics_->renderer.get(), &all, SDL_PIXELFORMAT_ARGB8888,
                             picture.pixels.data(), area_.width * int{sizeof(Argb)}) == 0)
      game_->recorder.add_picture(std::move(picture));
  }

  void draw() {
    const Stage now = stage();
    const bool is_at_rest = interface_->is_at_rest(now.now_seconds);
    if (!is_screensaver_ && std::exchange(was_at_rest_, is_at_rest) != is_at_rest) {
      SDL_ShowCursor(is_at_rest ? SDL_DISABLE : SDL_ENABLE);
      if (is_at_rest) game_->handle(PointerLeft{});
    }
    const Frame& frame = game_->board().frame();
    const bool is_playing = game_->board().playback.is_playing();
    if (!game_->stress.is_in_front()) {
      now.canvas.begin_pass(now.pixels_per_point, true);
      draw_board(graphics_->board, *game_,
                 {.now_seconds = now.now_seconds,
                  .canvas = &now.canvas,
                  .line_pixels = std::max(1, static_cast<int>(now.pixels_per_point)),
                  .before_marks = [this] { record_picture(); }});
    }
    if (!is_screensaver_)
      interface_->draw(now, is_playing && !frame.is_idle ? meter_.recent_frames_per_second() : 0);
    SDL_RenderPresent(graphics_->renderer.get());
    using Motion = FrameMeter::Motion;
    const Motion when_paused = frame.playing ? Motion::Stopping : Motion::Paused;
    meter_.record(steady_seconds(), is_playing ? Motion::Running : when_paused, frame.generation);

    const std::string name = board_name(frame.facts.info, frame.facts.path);
    constexpr std::size_t max_title_bytes = 400;
    window_.set_title(name.empty() ? "Petri"
                                   : one_line(name.substr(0, max_title_bytes), ' ') + " - Petri");
  }

  Preferences& preferences_;
  bool is_screensaver_;
  Clock clock_ = steady_seconds;  // The game's, which the controls go by too.
  WakingInput waking_;
  Window window_;
  std::unique_ptr<Graphics> graphics_;
  PixelRect area_;
  PixelRect first_size_;
  PixelRect saved_size_;
  WindowHost host_;
  std::optional<Game> game_;
  std::optional<Interface> interface_;
  std::optional<EventRouter> router_;
  FrameMeter meter_;
  FramePacer pacer_;
  double due_seconds_ = 0;  // When there is next something new to show.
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

void GameWindow::handle(const SDL_Event& event) {
  loop_->handle(event);
}

std::optional<double> GameWindow::make_frame() {
  return loop_->make_frame();
}

void GameWindow::make_frame_now() {
  loop_->make_frame_now();
}

// The last frame comes after the reason to end, so a stroke finished just before a signal counts.
void GameWindow::play(const Stop& stop, std::optional<double> seconds, std::function<void()> end) {
  const auto make = [=, this, start_seconds = steady_seconds()]() -> std::optional<double> {
    const auto end_seconds = [&] {
      return meter().first_frame_seconds().value_or(start_seconds) +
             seconds.value_or(Widgets::never);
    };
    const bool is_last = stop() || steady_seconds() >= end_seconds();
    const std::optional<double> due_seconds = make_frame();
    if (is_last || !due_seconds) return std::nullopt;
    return stop() ? 0 : std::min(*due_seconds, end_seconds());
  };
  const auto finish = [this, end = std::move(end)] {
    loop_->commit_typing();
    end();
  };
  this_system().run(
      {.make = make,
       .save_now = [this] { loop_->save_now(); },
       .warn = [this](const std::string& text) { loop_->warn(text); },
       .take_as_stamp = [this](const std::string& path) { loop_->take_as_stamp(path); },
       .end = finish,
       .make_amid_events = [this] { loop_->make_frame(Loop::Pumping::UnderWay); },
       .answer_input = [this] { loop_->make_frame_now(); },
       .take_back = [this](const std::string& text) { loop_->take_back(text); },
       .has_control_at = [this](int x, int y) { return loop_->has_control_at(x, y); }});
}

bool GameWindow::has_lost_display() {
  return this_system().has_lost_display();
}

Checkpoint GameWindow::waiting(const std::string& label, const Stop& stop) {
  return loop_->waiting(label, WaitingScreen::OnQuit::KeepWaiting, stop);
}

void GameWindow::wake() {
  wake_event_loop();
}

const Interface& GameWindow::shown_interface() const {
  return loop_->shown_interface();
}

FrameMeter& GameWindow::meter() {
  return loop_->meter();
}

}  // namespace petri
