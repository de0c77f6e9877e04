#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "life/engine.h"

namespace petri {

// What `petri run` reports.
struct RunResult {
  BigCount generation;
  EngineStats stats;
  std::string rule;
  CellRect bounds;
  std::optional<std::uint64_t> seed;
  int threads = 1;
  double step_seconds = 0;

  // As far as the engine knows.
  static RunResult of(Engine& engine);

  // Both end with a line end.
  std::string json() const;
  std::string text() const;
};

}  // namespace petri
