#include "game/modes/scene_show.h"

#include <algorithm>

namespace petri {
namespace {

constexpr double scene_fade_seconds = 16;
constexpr double drift_cells_per_second = 30;

}  // namespace

SceneShow::SceneShow(const Parts& parts, const GameOptions& options)
    : parts_(parts), flags_(options) {
  flags_.board.reset();
}

void SceneShow::start(const Scene& scene) {
  const CellSize size =
      cells_in(parts_.navigator.camera().area(), flags_.cell_size_px.value_or(scene.cell_size_px));
  const Staging before{parts_.runner.frame().save.board_id,     scene_,
                       parts_.preferences.borrowed_theme(),     parts_.playback.speed_or_top(),
                       parts_.navigator.fitting_cell_size_px(), parts_.navigator.is_following()};
  parts_.changes.open(scene.board(size, flags_.fresh_seed()), [this, &scene, before] {
    constexpr std::size_t max_remembered = 64;
    if (replaced_.size() == max_remembered) replaced_.pop_front();
    replaced_.push_back(before);
    take_up(scene);
    parts_.playback.set_playing(true);
  });
}

void SceneShow::start_surprise() {
  const Scene* scene = &scenes()[flags_.fresh_seed() % scenes().size()];
  start(scene != scene_ ? *scene : scenes()[(scene - scenes().data() + 1) % scenes().size()]);
}

void SceneShow::fade_to(const Scene& scene) {
  parts_.runner.snapshot([this, &scene](World world) {
    auto runner = std::make_unique<Runner>(NewBoard{std::move(world)},
                                           RunnerOptions{.clock = flags_.clock,
                                                         .threaded = flags_.threaded,
                                                         .pacing = flags_.pacing,
                                                         .history_budget_bytes = 0});
    const Camera& camera = parts_.navigator.camera();
    runner->set_view({.view = {camera.viewport(), true, true}});
    runner->set_pace(parts_.runner.pace());
    runner->set_feeder(parts_.feeding.feeder());
    runner->set_playing(true);
    runner->finish();  // A frame that is not yet playing and fed would be painted another way.
    fading_ = std::make_unique<FadingBoard>(
        FadingBoard{std::move(runner), camera, parts_.preferences.look(), flags_.clock()});
    start(scene);
  });
}

void SceneShow::take_up(const Scene& scene) {
  scene_ = &scene;
  board_id_ = parts_.runner.frame().save.board_id;
  parts_.preferences.borrow_theme(flags_.theme != nullptr ? *flags_.theme
                                                          : *find_theme(scene.theme));
  parts_.playback.borrow_speed(flags_.speed.value_or(scene.speed));
  parts_.feeding.set_scene_style(scene.feeding);
  parts_.navigator.borrow_cell_size(flags_.cell_size_px.value_or(scene.cell_size_px));
  parts_.navigator.set_following(scene.camera == Scene::CameraMove::Follow);
}

void SceneShow::restage(const Staging& staging) {
  scene_ = staging.scene;
  board_id_ = staging.board_id;
  parts_.preferences.return_to_theme(staging.borrowed_theme);
  parts_.playback.borrow_speed(staging.speed);
  parts_.feeding.set_scene_style(scene_ != nullptr ? scene_->feeding : std::nullopt);
  parts_.navigator.borrow_cell_size(staging.cell_size_px);
  parts_.navigator.set_following(staging.is_following);
}

void SceneShow::update(double now_seconds, bool is_drawing) {
  if (const auto back =
          std::ranges::find(replaced_, parts_.runner.frame().save.board_id, &Staging::board_id);
      back != replaced_.end()) {
    restage(*back);
    replaced_.erase(back, replaced_.end());
  }
  const double seconds = std::min(now_seconds - std::exchange(updated_seconds_, now_seconds), 0.1);
  if (scene_ != nullptr && parts_.runner.frame().save.board_id != board_id_) {
    scene_ = nullptr;
    parts_.feeding.set_scene_style(std::nullopt);
  }
  if (scene_ != nullptr && scene_->camera == Scene::CameraMove::Drift && !is_drawing)
    drift(seconds);
  if (!fading_) return;
  fading_->runner->poll();
  const double left = 1 - (now_seconds - fading_->start_seconds) / scene_fade_seconds;
  fading_->opacity = left * left * (3 - 2 * left);
  if (left <= 0) fading_.reset();
}

void SceneShow::drift(double seconds) {
  const Camera& camera = parts_.navigator.camera();
  if (!parts_.playback.is_playing() || !camera.shows_whole_board() ||
      !camera.topology().is_plain_torus())
    return;
  drift_due_cells_ += drift_cells_per_second * seconds;
  const auto cells = static_cast<int>(drift_due_cells_);
  drift_due_cells_ -= cells;
  parts_.navigator.pan({-cells * camera.zoom().pixels, 0});
}

}  // namespace petri
