#include "game/modes/scene_show.h"

#include <algorithm>
#include <utility>

namespace petri {

BoardStart SceneShow::start_of(const Scene& scene, std::uint64_t seed) const {
  const BoardSetup setup = overridden({.is_playing = true,
                                       .speed = scene.speed,
                                       .is_fed = scene.feeding.has_value(),
                                       .theme = std::string(scene.theme),
                                       .scene = std::string(scene.name),
                                       .cell_size_px = scene.cell_size_px,
                                       .is_following = scene.camera == Scene::CameraMove::Follow},
                                      flags_);
  return {scene.board(cells_in(workspace_.area(), setup.cell_size_px), seed), setup};
}

void SceneShow::start(const Scene& scene, std::function<void(Board&)> done) {
  BoardStart start = start_of(scene, flags_.fresh_seed());
  const bool is_ambient = workspace_.current().mode() == BoardMode::Ambient;
  if (is_ambient && start.setup) {
    start.mode = BoardMode::Ambient;
    start.setup->is_fed = true;
  }
  BoardOrder order = BoardOrder::of(start, is_ambient ? Placement::Next : Placement::Beside);
  order.done = std::move(done);
  workspace_.open(std::move(order));
}

void SceneShow::start_surprise() {
  const std::size_t index = flags_.fresh_seed() % scenes().size();
  start(scenes()[&scenes()[index] != current() ? index : (index + 1) % scenes().size()]);
}

void SceneShow::update(double now_seconds) {
  constexpr double drift_cells_per_second = 30;
  const double seconds = std::min(now_seconds - std::exchange(updated_seconds_, now_seconds), 0.1);
  Board& board = workspace_.current();
  const Camera& camera = board.camera();
  if (current() == nullptr || current()->camera != Scene::CameraMove::Drift ||
      board.gestures.is_open() || !board.playback.is_playing() || !camera.shows_whole_board() ||
      !camera.topology().is_plain_torus())
    return;
  drift_due_cells_ += drift_cells_per_second * seconds;
  const auto cells = static_cast<int>(drift_due_cells_);
  drift_due_cells_ -= cells;
  board.navigator.pan({-cells * camera.zoom().pixels, 0});
  board.navigator.take_frame(false);
}

}  // namespace petri
