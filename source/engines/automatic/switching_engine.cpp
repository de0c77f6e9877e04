#include "engines/automatic/switching_engine.h"

#include <new>

#include "engines/automatic/parked_engine.h"
#include "engines/catalogue.h"

namespace petri {

SwitchingEngine::SwitchingEngine(EngineSetup initial, EngineKind first_kind)
    : Engine(std::move(initial)), kind_(first_kind), inner_(make_empty_engine(kind_, setup())) {}

void SwitchingEngine::advance_inner(const BigCount& generations, const Checkpoint& checkpoint) {
  if (parked_) move_into(kind_, inner_->copy(topology().rect()));
  try {
    inner_->advance(generations, checkpoint);
  } catch (...) {
    set_generation(inner_->generation());
    throw;
  }
  set_generation(inner_->generation());
}

bool SwitchingEngine::switch_to(EngineKind new_kind) {
  try {
    const Pattern cells = inner_->copy(topology().rect());
    // A budget has no room for both engines at once.
    if (setup().memory_budget_bytes != 0) {
      inner_ = std::make_unique<ParkedEngine>(setup(), cells, inner_->stats().engine);
      parked_ = true;
    }
    move_into(new_kind, cells);
    return true;
  } catch (const MemoryError&) {
    return false;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

void SwitchingEngine::move_into(EngineKind new_kind, const Pattern& cells) {
  std::unique_ptr<Engine> next = make_empty_engine(new_kind, setup());
  next->paste(cells, Blend::Or);
  inner_ = std::move(next);
  kind_ = new_kind;
  parked_ = false;
}

}  // namespace petri
