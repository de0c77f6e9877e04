#pragma once

#include <cstdint>
#include <memory>

#include "life/engine.h"

namespace petri {

enum class EngineKind { Auto, Byte, Packed, HashLife };

struct EngineOptions {
  EngineKind kind = EngineKind::Auto;
  Workers workers;
  // Zero leaves it to what the system has free.
  std::uint64_t memory_budget_bytes = 0;
};

// An engine that holds `world`. Auto gives one that moves between the others as it runs. Throws an
// Error if a forced engine cannot run the rule or board, MemoryError with the figures, or
// Cancelled.
std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                    const Checkpoint& checkpoint = {});

// The same for a bounded board that is filled with a soup in place of `world.cells`.
std::unique_ptr<Engine> make_engine(const World& world, const Soup& soup,
                                    const EngineOptions& options,
                                    const Checkpoint& checkpoint = {});

// What a soup on this bounded board would take, on the engine that `kind` would start it on.
double soup_memory_bytes(const Rule& rule, const Topology& topology, EngineKind kind);

}  // namespace petri
