#include "game/modes/ambient.h"

#include <algorithm>
#include <utility>

#include "life/small_board.h"

namespace petri {
namespace {

constexpr double seconds_per_scene = 45;
constexpr double scene_fade_seconds = 16;

// The first lively scene after this one.
const Scene& lively_after(const Scene& scene) {
  const Scene& next = scenes()[(&scene - scenes().data() + 1) % scenes().size()];
  return next.is_lively() ? next : lively_after(next);
}

bool starts_again(const Board& board) {
  return board.scene() != nullptr && board.scene()->lasts_seconds && board.navigator.is_led() &&
         !board.has_work();
}

}  // namespace

const Scene& lively_scene(std::uint64_t number) {
  const auto count = std::ranges::count_if(scenes(), &Scene::is_lively);
  const Scene* scene = &lively_after(scenes().back());
  for (number %= count; number > 0; --number) scene = &lively_after(*scene);
  return *scene;
}

void Ambient::set_on(bool on) {
  if (on == on_) return;
  if (on) {
    const Board& board = workspace_.current();
    const bool is_small = is_small_board(board.frame().snapshot_bytes, board.frame().population);
    if (is_small || board.has_work()) return run_copy();
    run_in_place();
    return fill_screen();
  }
  stop();
  host_.set_fullscreen(was_fullscreen_);
  host_.set_interface_hidden(false);
}

void Ambient::start_in_place(bool goes_through_scenes) {
  run_in_place();
  is_starting_ = true;
  goes_through_scenes_ = goes_through_scenes;
}

// The window grows only once the copy is in front, or the board itself would be refitted.
void Ambient::run_copy() {
  const auto open = [this, id = workspace_.current().id()](NewBoard copy) {
    if (on_ || workspace_.current().id() != id) return;
    copy.facts.path.clear();
    BoardSetup setup = workspace_.current().setup();
    setup.is_playing = true;
    setup.is_fed = setup.is_fed || !starts_again(workspace_.current());
    BoardOrder order = BoardOrder::of(
        {.board = std::move(copy), .setup = setup, .mode = BoardMode::Ambient, .keeps_view = true});
    order.done = [this](Board&) {
      runs_copy_ = true;
      if (!on_) fill_screen();
    };
    workspace_.open(std::move(order));
  };
  workspace_.current().runner.ask(
      "Copying the board",
      [](Document& document, const Checkpoint& checkpoint) {
        return document.state(checkpoint).board;
      },
      open);
}

void Ambient::run_in_place() {
  Board& board = workspace_.current();
  runs_copy_ = false;
  was_fed_ = board.feeding.is_on();
  board.set_mode(BoardMode::Ambient);
  board.feeding.set_on(was_fed_ || !starts_again(board));
  board.playback.set_playing(true);
}

void Ambient::fill_screen() {
  on_ = true;
  was_fullscreen_ = host_.is_fullscreen();
  host_.set_fullscreen(true);
  host_.set_interface_hidden(true);
  has_filled_screen_ = host_.is_fullscreen();
}

// A browser enters fullscreen a moment late, or never, so only leaving it counts.
void Ambient::follow_fullscreen() {
  const bool is_fullscreen = host_.is_fullscreen();
  if (!std::exchange(has_filled_screen_, is_fullscreen) || is_fullscreen) return;
  was_fullscreen_ = false;
  set_on(false);
}

void Ambient::stop() {
  if (!std::exchange(on_, false)) return;
  goes_through_scenes_ = false;
  next_scene_seconds_.reset();
  show_.stop();
  if (Board& board = workspace_.current(); !runs_copy_ && board.mode() == BoardMode::Ambient)
    board.feeding.set_on(board.scene() != nullptr ? board.scene()->feeding.has_value() : was_fed_);
  workspace_.end_mode(BoardMode::Ambient, runs_copy_);
}

bool Ambient::escape(Escape kind) {
  if (kind != Escape::Mode || !on_) return false;
  set_on(false);
  return true;
}

void Ambient::update(double now_seconds) {
  if (std::exchange(is_starting_, false)) fill_screen();
  if (on_) follow_fullscreen();
  if (workspace_.current().mode() != BoardMode::Ambient) set_on(false);
  if (goes_through_scenes_) go_to_next_scene(now_seconds);
}

// A pause holds the scene, and a board that the player has put in its place stays.
void Ambient::go_to_next_scene(double now_seconds) {
  if (!next_scene_seconds_) next_scene_seconds_ = now_seconds + seconds_per_scene;
  const Board& board = workspace_.current();
  const bool is_due = now_seconds >= *next_scene_seconds_ || board.scene_camera.has_ended();
  if (!is_due || show_.is_fading() || !board.playback.is_playing() || board.scene() == nullptr)
    return;
  next_scene_seconds_ = now_seconds + seconds_per_scene;
  const Scene& next = lively_after(*board.scene());
  show_.fade_to(next, next.lasts_seconds ? SceneShow::short_fade_seconds : scene_fade_seconds);
}

}  // namespace petri
