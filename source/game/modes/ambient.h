#pragma once

#include <optional>

#include "game/host.h"
#include "game/modes/scene_show.h"

namespace petri {

// The scenes that ambient mode goes through, by number, round and round.
const Scene& lively_scene(std::uint64_t number);

// Runs fullscreen without controls, and keeps the board alive.
class Ambient {
 public:
  Ambient(Host& host, Playback& playback, BoardFeeding& feeding, SceneShow& show)
      : host_(host), playback_(playback), feeding_(feeding), show_(show) {}

  bool is_on() const { return on_; }
  void set_on(bool on);
  // Until it is turned off, the scene that is showing gives way to the next, and so on.
  void go_through_scenes(double now_seconds);

  void update(double now_seconds);

 private:
  Host& host_;
  Playback& playback_;
  BoardFeeding& feeding_;
  SceneShow& show_;
  bool on_ = false;
  bool was_fullscreen_ = false;
  bool was_kept_alive_ = false;
  std::optional<double> next_scene_seconds_;
};

}  // namespace petri
