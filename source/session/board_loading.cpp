#include "session/board_loading.h"

#include <fmt/format.h>

#include <utility>

#include "base/os/memory.h"
#include "base/text.h"
#include "session/document.h"

namespace petri {
namespace {

std::unique_ptr<SkippingEngine> able_to_skip(std::unique_ptr<Engine> engine,
                                             const EngineOptions& options) {
  return std::make_unique<SkippingEngine>(std::move(engine), options.memory_budget_bytes);
}

// An empty engine does not advance, so another is made for the generation that is wanted.
void run_until(std::unique_ptr<SkippingEngine>& engine, const BigCount& generation,
               const EngineOptions& options, const Checkpoint& checkpoint) {
  engine->advance(generation - engine->generation(), checkpoint, {.may_give_up = true});
  if (engine->generation() == generation) return;
  if (!engine->stats().population.is_zero()) throw Cancelled();
  engine =
      able_to_skip(make_engine({engine->rule(), engine->topology(), generation}, options), options);
}

std::unique_ptr<SkippingEngine> engine_for_stored(const World& world, const StoredBoard& stored,
                                                  const EngineOptions& options,
                                                  const Checkpoint& checkpoint) {
  // Progress goes by generations; filling the engine counts for a few.
  constexpr double filling_generations = 64;
  const auto fraction_at = [&](const BigCount& generation) {
    return (filling_generations + (generation - stored.generation).to_double()) /
           (filling_generations + (world.generation - stored.generation).to_double());
  };
  const World start{world.rule, world.topology, stored.generation};
  const Checkpoint filling = checkpoint.stage(0, fraction_at(stored.generation));
  std::unique_ptr<SkippingEngine> engine =
      able_to_skip(stored.soup ? make_engine(start, *stored.soup, options, filling)
                               : make_engine(start, options, filling),
                   options);
  const auto free_bytes = static_cast<double>(available_memory_bytes());
  try {
    stored.read_cells(options.workers, filling,
                      [&](const Pattern& part) { engine->paste(part, Blend::Or); });
  } catch (const MemoryError& error) {
    if (error.obstacle() != Obstacle::None) throw;
    throw MemoryError(fmt::format(
        "cells that span {}x{} need more than the {} that is free; close other programs",
        stored.bounds.width, stored.bounds.height, format_bytes(free_bytes)));
  }
  for (const auto& [generation, edit] : stored.drawings) {
    run_until(engine, generation, options,
              checkpoint.stage(fraction_at(engine->generation()), fraction_at(generation)));
    apply(*engine, edit);
  }
  return engine;
}

}  // namespace

std::unique_ptr<SkippingEngine> engine_for_board(const NewBoard& board,
                                                 const EngineOptions& options,
                                                 const Checkpoint& checkpoint) {
  const WorldRecipe& world = board.world;
  if (world.cells.pattern() != nullptr)
    return able_to_skip(make_engine(world.in_memory(), options, checkpoint), options);
  const World empty{world.rule, world.topology, world.generation};
  if (const std::optional<Soup> soup = world.cells.soup())
    return able_to_skip(make_engine(empty, *soup, options, checkpoint), options);
  return engine_for_stored(empty, *world.cells.stored(), options, checkpoint);
}

LoadedPattern load_whole_pattern(const std::string& path, const ReadOptions& options) {
  ReadOptions as_saved = options;
  as_saved.cells = ReadOptions::Cells::AsIsBest;
  LoadedPattern loaded = load_pattern(path, as_saved);
  if (!loaded.stored) return loaded;
  loaded.world =
      Document(NewBoard{loaded.recipe()}, {}, options.checkpoint).snapshot(options.checkpoint);
  loaded.stored.reset();
  use_chosen_rule(loaded, options, path == "-" ? "standard input" : path);
  return loaded;
}

}  // namespace petri
