#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "life/engine.h"

namespace petri {

// What `petri run` and `petri script` report.
struct RunResult {
  BigCount generation;
  EngineStats stats;
  std::string rule;
  CellRect bounds;
  std::optional<std::uint64_t> seed;
  int threads = 1;
  double step_seconds = 0;
  std::optional<std::vector<std::string>> messages;  // A script's, for JSON.

  // As far as the engine knows.
  static RunResult of(Engine& engine);

  // Both end with a line end.
  std::string json() const;
  std::string text() const;
};

}  // namespace petri
