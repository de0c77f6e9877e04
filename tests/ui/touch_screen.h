#pragma once

#include <cmath>
#include <functional>

#include "ui/layout_survey.h"
#include "ui/platform/system.h"

namespace petri {

// A phone of 390x720 points, on a clock that moves only when it is told to. Places are in points.
class TouchScreen : public SurveyedWindow {
 protected:
  static constexpr double frame_seconds = 1.0 / 60;
  static constexpr int cell_size_points = 4;

  // Paused on the opening board, unless it is given another.
  void switch_on(int pixel_ratio = 1, std::optional<NewBoard> board = {}) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    pixel_ratio_ = static_cast<float>(pixel_ratio);
    traits_.is_for_thumbs = true;
    preferences_.settings().plain_look = true;
    preferences_.settings().ui_scale = pixel_ratio;
    preferences_.settings().cell_size_px = cell_size_points * pixel_ratio;
    window_.reset();
    window_ = std::make_unique<GameWindow>(
        GameWindow::Options{.size = PixelPoint{390 * pixel_ratio, 720 * pixel_ratio},
                            .traits = traits_},
        preferences_);
    game_ = &window_->start({.area = window_->area(),
                             .folders = folders_,
                             .board = std::move(board),
                             .engine = {.workers = Workers(1)},
                             .paused = true,
                             .clock = [this] { return now_seconds_; },
                             .threaded = false},
                            [] { return false; });
    game_->messages.clear();
    settle();
  }
  void switch_on_empty() {
    switch_on(1, NewBoard{.world = {.topology = Topology::torus({97, 180})},
                          .facts = {.fits_window = true}});
  }

  void wait(double seconds) {
    now_seconds_ += seconds;
    settle();
  }

  void finger(Uint32 type, Spot at, int id = 1) {
    const PixelRect area = window_->area();
    send({.tfinger = {.type = type,
                      .fingerId = id,
                      .x = at.x * pixel_ratio_ / static_cast<float>(area.width),
                      .y = at.y * pixel_ratio_ / static_cast<float>(area.height)}});
  }

  // It stays down for a few frames, and rolls a little.
  void tap_at(Spot at) {
    finger(SDL_FINGERDOWN, at);
    wait(0.04);
    finger(SDL_FINGERMOTION, {at.x + 2, at.y - 1});
    wait(0.04);
    finger(SDL_FINGERUP, {at.x + 2, at.y - 1});
    wait(frame_seconds);
  }

  // Lands at path(0) and moves to path(1), where it stays down.
  void trace(const std::function<Spot(float share)>& path, int frames = 40) {
    finger(SDL_FINGERDOWN, path(0));
    for (int frame = 1; frame <= frames; ++frame) {
      finger(SDL_FINGERMOTION, path(static_cast<float>(frame) / static_cast<float>(frames)));
      now_seconds_ += frame_seconds;
      if (frame % 8 == 0) settle();
    }
  }
  void drag(Spot from, Spot to) {
    trace([&](float share) {
      return Spot{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
    });
  }
  void lift(Spot at, int id = 1) {
    finger(SDL_FINGERUP, at, id);
    wait(frame_seconds);
  }

  // Through SDL's queue, and in the order that a browser tells of it.
  void cancel_touch() {
    cancel_touches();
    SDL_Event lifted{.tfinger = {.type = SDL_FINGERUP, .fingerId = 1, .x = 0.5F, .y = 0.5F}};
    SDL_PushEvent(&lifted);
    wait(frame_seconds);
  }

  PixelPoint pixel_at(Spot spot) const {
    return {static_cast<int>(std::lround(spot.x * pixel_ratio_)),
            static_cast<int>(std::lround(spot.y * pixel_ratio_))};
  }
  const Camera& camera() const { return game_->board().camera(); }
  BigCount population() const { return game_->board().frame().population; }

  double now_seconds_ = 100;
  float pixel_ratio_ = 1;
};

}  // namespace petri
