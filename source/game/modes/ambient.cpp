#include "game/modes/ambient.h"

namespace petri {
namespace {

constexpr double seconds_per_scene = 45;

// The first lively scene after this one.
const Scene& lively_after(const Scene& scene) {
  const Scene& next = scenes()[(&scene - scenes().data() + 1) % scenes().size()];
  return next.feeding ? next : lively_after(next);
}

}  // namespace

const Scene& lively_scene(std::uint64_t number) {
  const auto count =
      std::ranges::count_if(scenes(), [](const Scene& scene) { return scene.feeding.has_value(); });
  const Scene* scene = &lively_after(scenes().back());
  for (number %= count; number > 0; --number) scene = &lively_after(*scene);
  return *scene;
}

void Ambient::set_on(bool on) {
  if (on == on_) return;
  on_ = on;
  next_scene_seconds_.reset();
  if (on) {
    was_fullscreen_ = host_.is_fullscreen();
    was_kept_alive_ = feeding_.is_chosen();
    playback_.set_playing(true);
  }
  host_.set_fullscreen(on || was_fullscreen_);
  host_.set_interface_hidden(on);
  feeding_.set_chosen(on || was_kept_alive_);
}

void Ambient::go_through_scenes(double now_seconds) {
  next_scene_seconds_ = now_seconds + seconds_per_scene;
}

// A pause holds the scene, and a board that the player has put in its place stays.
void Ambient::update(double now_seconds) {
  if (!next_scene_seconds_ || now_seconds < *next_scene_seconds_) return;
  if (!playback_.is_playing() || show_.current() == nullptr) return;
  go_through_scenes(now_seconds);
  show_.fade_to(lively_after(*show_.current()));
}

}  // namespace petri
