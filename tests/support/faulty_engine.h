#pragma once

#include <functional>

#include "engines/catalogue.h"
#include "engines/forwarding_engine.h"

namespace petri {

// Another engine, with which a test can tamper between steps.
// An EngineType's functions carry no context, so the choices are static.
class FaultyEngine final : public ForwardingEngine {
 public:
  static inline const EngineType* sound = &packed_engine;
  static inline std::function<void(Engine&)> before_step;
  static inline bool ignores_toggles = false;

  explicit FaultyEngine(const EngineSetup& initial) : ForwardingEngine(initial) {
    inner_ = sound->make(initial);
  }

  void advance(const BigCount& generations, const Checkpoint& checkpoint) override {
    if (before_step) before_step(*inner_);
    // As if that were a first sliver of the step, so that its time counts as stepping.
    inner_->advance(generations, checkpoint.stage(1e-9, 1));
    set_generation(inner_->generation());
  }
  void toggle(const Tiling& tiling, const Checkpoint& checkpoint) override {
    if (!ignores_toggles) inner_->toggle(tiling, checkpoint);
  }
};

inline const EngineType faulty_engine{
    .name = "faulty",
    .runs = [](const Rule&, const Topology& topology) { return topology.is_bounded(); },
    .make = [](const EngineSetup& setup) -> std::unique_ptr<Engine> {
      return std::make_unique<FaultyEngine>(setup);
    },
    .filled_board_bytes =
        [](const EngineSetup& setup) { return FaultyEngine::sound->filled_board_bytes(setup); }};

// While it exists, FaultyEngine does this before each step.
class Tampering {
 public:
  explicit Tampering(std::function<void(Engine&)> act, const EngineType* sound = &packed_engine) {
    FaultyEngine::before_step = std::move(act);
    FaultyEngine::sound = sound;
  }
  Tampering(const Tampering&) = delete;
  Tampering& operator=(const Tampering&) = delete;
  ~Tampering() {
    FaultyEngine::before_step = nullptr;
    FaultyEngine::ignores_toggles = false;
    FaultyEngine::sound = &packed_engine;
  }
};

}  // namespace petri
