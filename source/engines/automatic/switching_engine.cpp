#include "engines/automatic/switching_engine.h"

#include "engines/catalogue.h"

namespace petri {

SwitchingEngine::SwitchingEngine(EngineSetup initial, EngineKind first_kind)
    : Engine(std::move(initial)), kind_(first_kind), inner_(make_empty_engine(kind_, setup())) {}

void SwitchingEngine::advance_inner(const BigCount& generations, const Checkpoint& checkpoint) {
  try {
    inner_->advance(generations, checkpoint);
  } catch (...) {
    set_generation(inner_->generation());
    throw;
  }
  set_generation(inner_->generation());
}

bool SwitchingEngine::switch_to(EngineKind new_kind) {
  Pattern cells;
  bool emptied = false;
  try {
    cells = inner_->copy(topology().rect());
    std::unique_ptr<Engine> next = make_empty_engine(new_kind, setup());
    // A budget has no room for both engines at once.
    if (setup().memory_budget_bytes != 0) {
      inner_ = make_empty_engine(kind_, setup());
      emptied = true;
    }
    next->paste(cells, Blend::Or);
    inner_ = std::move(next);
    kind_ = new_kind;
    return true;
  } catch (const MemoryError&) {
    if (emptied) inner_->paste(cells, Blend::Or);
    return false;
  }
}

}  // namespace petri
