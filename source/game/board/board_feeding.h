#pragma once

#include <optional>

#include "editor/camera.h"
#include "game/board/feeder.h"
#include "game/game_options.h"
#include "game/messages.h"
#include "simulation/runner/runner.h"

namespace petri {

// Feeds the part of the board that is in view, which the player knows as keeping it alive, and
// offers to when the board has settled.
class BoardFeeding : public Part {
 public:
  BoardFeeding(Runner& runner, Messages& messages, const Camera& camera,
               const SeedSource& fresh_seed, bool is_on, const FeedingStyle& style)
      : runner_(runner),
        messages_(messages),
        camera_(camera),
        fresh_seed_(fresh_seed),
        is_on_(is_on),
        style_(style) {}

  bool is_on() const { return is_on_; }
  void set_on(bool on) { is_on_ = on; }

  void update(double now_seconds) override;

 private:
  void announce_settling();

  Runner& runner_;
  Messages& messages_;
  const Camera& camera_;
  const SeedSource& fresh_seed_;
  bool is_on_;
  FeedingStyle style_;
  // What the Runner's feeder was made from, while it has one.
  std::optional<CellRect> area_;
  std::uint64_t seed_ = 0;
  std::optional<BigCount> announced_;  // The generation of the last settling.
};

}  // namespace petri
