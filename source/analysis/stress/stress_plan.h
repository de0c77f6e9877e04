#pragma once

#include <cstdint>
#include <optional>

#include "base/clock.h"
#include "engines/catalogue.h"

namespace petri {

// What a stress test is to do. It always runs Conway's Life on a torus.
struct StressPlan {
  static constexpr std::int64_t least_side = 64;
  // Far larger than any cache, and still quick to fill.
  static constexpr CellSize usual_size{32768, 32768};
  // The rest is for the system, which would otherwise start to swap or end programs.
  static constexpr int most_fill_percent = 90;

  // At most one of these two. With neither, it is the usual size if that takes at most half of the
  // free memory. For an engine on a device, the memory is the device's.
  std::optional<CellSize> size;
  std::optional<double> fill_percent;
  double seconds = 60;
  EngineOptions engine;
  Clock clock = steady_seconds;
};

// The plan with its size given, and with the engine that `auto` stands for. Throws an Error if that
// engine cannot run it, or a MemoryError with the figures.
StressPlan settled(StressPlan plan);

}  // namespace petri
