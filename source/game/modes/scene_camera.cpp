#include "game/modes/scene_camera.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace petri {

bool SceneCamera::has_ended() const {
  return scene_ != nullptr && scene_->lasts_seconds && scene_seconds_ >= *scene_->lasts_seconds &&
         navigator_.is_led();
}

std::optional<double> SceneCamera::due_seconds(double now_seconds) const {
  if (scene_ == nullptr || !navigator_.is_led() || !playback_.is_playing()) return std::nullopt;
  return scene_->camera || scene_->lasts_seconds ? std::optional(now_seconds) : std::nullopt;
}

// It goes by the clock, which is smooth. On the plane it must also keep up with the pattern.
void SceneCamera::keep_time(const Scene& scene, double now_seconds) {
  constexpr double longest_frame_seconds = 0.25;
  constexpr double most_lag_seconds = 3;
  const Frame& frame = runner_.frame();
  const double played_seconds = frame.generation.to_double() / scene.speed;
  const std::optional<double> before = std::exchange(updated_seconds_, now_seconds);
  if (std::exchange(generation_, frame.generation) > frame.generation || !before) {
    scene_seconds_ = played_seconds;
    return;
  }
  if (gestures_.is_open()) return;
  const double seconds =
      playback_.is_playing() ? std::min(now_seconds - *before, longest_frame_seconds) : 0;
  if (!scene.is_on_plane) {
    scene_seconds_ += seconds;
    return;
  }
  const double rate = playback_.is_top_speed() ? 0 : playback_.speed() / scene.speed;
  scene_seconds_ += seconds * (rate + (played_seconds - scene_seconds_) / most_lag_seconds);
  scene_seconds_ = std::clamp(scene_seconds_, played_seconds - most_lag_seconds,
                              played_seconds + most_lag_seconds);
}

void SceneCamera::update(double now_seconds) {
  if (scene_ == nullptr || !navigator_.is_led()) return;
  keep_time(*scene_, now_seconds);
  if (!scene_->camera) return;
  const Camera& camera = navigator_.camera();
  const PixelRect area = camera.area();
  const Topology& topology = camera.topology();
  Glide glide = scene_->camera->at(scene_seconds_, scene_->lasts_seconds.has_value());
  if (scene_->is_on_plane && topology.is_plane()) {
    // A path with no end is for the pattern as it came, at a speed that frames keep up with.
    constexpr double fastest_led_speed = 2000;
    constexpr double farthest_cells = 1e12;
    if (!scene_->lasts_seconds &&
        (runner_.frame().edit_count > 0 || std::abs(glide.x) > farthest_cells ||
         playback_.speed_or_top() > fastest_led_speed))
      return navigator_.set_following(true);
    // Paths are laid out for a window of this size.
    glide.cell_pixels *=
        navigator_.fitting_cell_size_px() * std::min(area.width / 1280.0, area.height / 720.0);
  } else if (!scene_->is_on_plane && topology.is_plain_torus() && navigator_.fits_window()) {
    glide.cell_pixels *= std::max(area.width / static_cast<double>(topology.size.width),
                                  area.height / static_cast<double>(topology.size.height));
  } else {
    return navigator_.show_new_board({});  // The player has given it another board.
  }
  glide.x -= scene_->camera->lag * area.width / std::max(1.0, glide.cell_pixels);
  navigator_.lead(glide);
}

}  // namespace petri
