#pragma once

#include <optional>

#include "editor/pixels.h"

union SDL_Event;

namespace petri {

// Tells someone who has come back to the computer from a mouse that only trembles on its desk.
class WakingInput {
 public:
  // For each event in turn.
  bool is_waking(const SDL_Event& event, double now_seconds);

 private:
  std::optional<PixelPoint> resting_place_;
  std::optional<double> first_seconds_;
};

}  // namespace petri
