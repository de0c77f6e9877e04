#include "game/modes/scene_show.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace petri {

BoardStart SceneShow::start_of(const Scene& scene, std::uint64_t seed) const {
  // On the plane the camera sizes the cells by the window, which has a dense screen's pixels
  // already.
  const double scale = scene.is_on_plane ? 1 : host_.pixels_per_point();
  const int cell_size_px = std::clamp(static_cast<int>(std::lround(scene.cell_size_points * scale)),
                                      1, Zoom::max_pixels);
  const BoardSetup setup = overridden({.is_playing = true,
                                       .speed = scene.speed,
                                       .is_fed = scene.feeding.has_value(),
                                       .theme = std::string(scene.theme),
                                       .scene = std::string(scene.name),
                                       .cell_size_px = cell_size_px},
                                      flags_);
  return {scene.board(cells_in(workspace_.area(), setup.cell_size_px), seed), setup};
}

BoardStart SceneShow::next_start(const Scene& scene) const {
  BoardStart start = start_of(scene, flags_.fresh_seed());
  if (workspace_.current().mode() == BoardMode::Ambient && start.setup) {
    start.mode = BoardMode::Ambient;
    start.setup->is_fed = start.setup->is_fed || !scene.lasts_seconds;
  }
  return start;
}

void SceneShow::start(const Scene& scene) {
  const BoardStart start = next_start(scene);
  workspace_.open(BoardOrder::of(
      start, start.mode == BoardMode::Ambient ? Placement::Next : Placement::Beside));
}

void SceneShow::start_surprise() {
  const std::size_t index = flags_.fresh_seed() % scenes().size();
  start(scenes()[&scenes()[index] != current() ? index : (index + 1) % scenes().size()]);
}

void SceneShow::fade_to(const Scene& scene, double seconds) {
  fade_to(next_start(scene), seconds);
}

void SceneShow::fade_to(const BoardStart& start, double seconds) {
  const std::shared_ptr<Board> old = workspace_.shared_current();
  ended_id_ = old->id();
  BoardOrder order = BoardOrder::of(start, Placement::Next);
  order.done = [this, old, seconds](Board& next) {
    end_fade();
    if (next.scene() == old->scene()) next.appearance.take_choices(old->appearance);
    old->runner.resume();
    fade_ = {old,
             next.id(),
             {&old->frame(), old->camera(), old->appearance.look()},
             seconds,
             flags_.clock()};
    // Or an evening of scenes would push all else out of Your boards.
    if (!old->has_work()) old->autosave.discard();
    workspace_.note_kept();
  };
  workspace_.open(std::move(order));
}

// Only a scene that the player is just watching gives way.
void SceneShow::start_again_if_ended() {
  const Board& board = workspace_.current();
  if (!board.scene_camera.has_ended() || board.id() == ended_id_ || is_fading() ||
      !board.playback.is_playing() || board.frame().edit_count > 0 || board.has_work() ||
      !board.frame().facts.path.empty() || board.gestures.is_open() ||
      board.selector.has_selection() || board.is_busy() || host_.has_front_panel())
    return;
  BoardStart start = next_start(*board.scene());
  start.setup = board.setup();
  start.setup->view.reset();
  fade_to(start, short_fade_seconds);
}

void SceneShow::update(double now_seconds) {
  if (flags_.starts_scenes_again) start_again_if_ended();
  if (fade_) go_on_fading(*fade_, now_seconds);
}

// A pause holds the whole picture. Anything else that the player does is to the new board, which
// must then be seen.
void SceneShow::go_on_fading(Fade& fade, double now_seconds) {
  constexpr double hurried_seconds = 0.3;
  const Board& next = workspace_.current();
  if (next.id() != fade.next_id) return end_fade();
  Board& old = *fade.board;
  const bool plays = next.playback.is_meant_to_play();
  const bool has_stepped =
      !plays && fade.paused_at.value_or(next.frame().generation) != next.frame().generation;
  fade.paused_at =
      plays || next.frame().playing ? std::nullopt : std::optional(next.frame().generation);
  if (has_stepped || next.gestures.is_open() || next.frame().edit_count > 0 ||
      !next.navigator.is_led())
    fade.seconds = hurried_seconds;
  const double seconds = now_seconds - std::exchange(fade.updated_seconds, now_seconds);
  if (!fade.is_held) fade.share_left -= std::max(0.0, seconds) / fade.seconds;
  fade.is_held = !plays && fade.seconds > hurried_seconds;
  const double left = fade.share_left;
  if (left <= 0) return end_fade();
  if (std::exchange(fade.plays, plays) != plays) old.runner.set_playing(plays);
  old.poll();
  old.scene_camera.update(now_seconds);
  fade.shown.camera = old.camera();
  fade.shown.opacity = left * left * (3 - 2 * left);
}

std::optional<double> SceneShow::due_seconds(double now_seconds) const {
  return fade_ && !fade_->is_held ? std::optional(now_seconds) : std::nullopt;
}

void SceneShow::end_fade() {
  if (fade_ && !fade_->board->is_shown()) fade_->board->runner.rest();
  fade_.reset();
}

}  // namespace petri
