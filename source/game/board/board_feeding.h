#pragma once

#include <optional>

#include "editor/camera.h"
#include "game/board/feeder.h"
#include "game/game_options.h"
#include "game/messages.h"
#include "simulation/runner/runner.h"

namespace petri {

// Feeds the part of the board that is in view, and offers to when the board has settled.
class BoardFeeding {
 public:
  BoardFeeding(Runner& runner, Messages& messages, const Camera& camera, const GameOptions& options)
      : runner_(runner),
        messages_(messages),
        camera_(camera),
        fresh_seed_(options.fresh_seed),
        is_chosen_(options.keep_alive) {}

  bool is_on() const { return is_chosen_ || scene_style_; }
  // Whether it is on for the player, and not only for a scene.
  bool is_chosen() const { return is_chosen_; }
  void set_chosen(bool chosen) { is_chosen_ = chosen; }
  // Turning it off overrides a scene.
  void set_on(bool on);
  void set_scene_style(const std::optional<FeedingStyle>& style) { scene_style_ = style; }
  // Null while it is off.
  const Feeder& feeder() const { return feeder_; }

  void update();

 private:
  void announce_settling();

  Runner& runner_;
  Messages& messages_;
  const Camera& camera_;
  SeedSource fresh_seed_;
  bool is_chosen_;
  std::optional<FeedingStyle> scene_style_;
  // What `feeder_` was made from.
  CellRect area_;
  FeedingStyle style_;
  std::uint64_t seed_ = 0;
  Feeder feeder_;
  std::optional<BigCount> announced_;  // The generation of the last settling.
};

}  // namespace petri
