#pragma once

#include <memory>

#include "engines/catalogue.h"

namespace petri {

// Runs patterns apart from any board. Scripts do that by the thousand, so it keeps its engine.
class Evolver {
 public:
  Evolver(EngineOptions options, Checkpoint checkpoint)
      : options_(std::move(options)), checkpoint_(std::move(checkpoint)) {}

  // The cells must fit the rule and the board. Throws an Error, or Cancelled.
  Pattern evolved(const World& world, std::uint64_t generations);

 private:
  EngineOptions options_;
  Checkpoint checkpoint_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace petri
