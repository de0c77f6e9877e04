#pragma once

#include <array>
#include <memory>
#include <string>

#include "life/engine.h"
#include "life/new_board.h"

namespace petri {

// Hardware other than the CPU that holds an engine's boards.
struct EngineDevice {
  std::string name;
  std::uint64_t free_bytes = 0;
};

// All that is known of an engine before one is made.
struct EngineType {
  // What its speed on a soup can be set against.
  enum class Bottleneck { Unknown, MemoryCopy, VectorLogic };

  std::string_view name;   // As the command line has it.
  std::string_view takes;  // What `runs` accepts, in words.
  bool (*runs)(const Rule& rule, const Topology& topology);
  // An empty one, for a rule and board that it runs. Throws MemoryError with the figures.
  std::unique_ptr<Engine> (*make)(const EngineSetup& setup);
  // What a bounded board takes when there are cells all over it. Unset if it runs none.
  double (*filled_board_bytes)(const EngineSetup& setup) = nullptr;
  Bottleneck bottleneck = Bottleneck::Unknown;
  // Unset if its boards are in main memory. This loads a driver, as `make` does, so call it only
  // for an engine that was asked for. Both throw a DeviceError if there is no device.
  EngineDevice (*device)() = nullptr;
};

// Each is defined in its own folder. `auto` moves between those on the CPU as it runs.
extern const EngineType auto_engine, byte_engine, packed_engine, hashlife_engine, gpu_engine;
inline constexpr std::array engine_types{
    &auto_engine, &byte_engine, &packed_engine, &hashlife_engine,
#ifdef PETRI_HAS_GPU
    &gpu_engine,
#endif
};

// Null if there is none of that name.
const EngineType* find_engine(std::string_view name);

// The quickest of those that compute every generation, whose cost can therefore be foreseen.
const EngineType* direct_engine_for(const Rule& rule, const Topology& topology);
// The same, for those that look at the cells after each generation.
const EngineType* engine_for_single_steps(const Rule& rule, const Topology& topology);
// One that leaps over many generations at a time and remembers its work. Null if none runs these.
const EngineType* leaping_engine_for(const Rule& rule, const Topology& topology);
// For a few cells and a short run: it is the quickest to set up, and runs every rule and board.
const EngineType* engine_for_trials();
// The one that runs on a GPU. Null in a build that has none.
const EngineType* engine_on_device();

struct EngineOptions {
  const EngineType* type = &auto_engine;
  Workers workers;
  // Zero leaves it to what the system has free.
  std::uint64_t memory_budget_bytes = 0;
  // Whether a Document goes to the CPU, with a warning, if the engine's device cannot take it.
  bool may_leave_device = false;
};

// An engine that holds these cells. Throws an Error if a forced engine cannot run the rule or
// board, MemoryError with the figures, or Cancelled.
std::unique_ptr<Engine> make_engine(const World& world, const EngineOptions& options,
                                    const Checkpoint& checkpoint = {});
// A bounded board that is filled with a soup in place of `world.cells`.
std::unique_ptr<Engine> make_engine(const World& world, const Soup& soup,
                                    const EngineOptions& options,
                                    const Checkpoint& checkpoint = {});

// As Engine::advance, but throws Cancelled where the checkpoint stops it short.
void advance_fully(Engine& engine, const BigCount& generations, const Checkpoint& checkpoint);
// The world so many generations on, or at its first empty one. Throws as make_engine does.
World advanced(const World& world, std::uint64_t generations, const EngineOptions& options = {},
               const Checkpoint& checkpoint = {});

// Of the memory that holds this engine's boards. See EngineType::device.
std::uint64_t free_bytes_for(const EngineType& type);
// What a soup on this bounded board would take.
double soup_memory_bytes(const Rule& rule, const Topology& topology, const EngineOptions& options);
// Throws a MemoryError with the figures if that is too much. A device speaks for itself later.
void require_room_for_soup(const Rule& rule, const Topology& topology,
                           const EngineOptions& options);

}  // namespace petri
