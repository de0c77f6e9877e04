#include "engines/automatic/switching_engine.h"

#include <new>

#include "engines/automatic/parked_engine.h"
#include "engines/catalogue.h"
#include "life/parts.h"

namespace petri {

SwitchingEngine::SwitchingEngine(EngineSetup initial, const EngineType* first_type)
    : ForwardingEngine(std::move(initial)), type_(first_type) {
  inner_ = type_->make(setup());
}

void SwitchingEngine::advance_inner(const BigCount& generations, const Checkpoint& checkpoint) {
  if (parked_) move_into(type_, inner_->copy(topology().rect()));
  try {
    inner_->advance(generations, checkpoint);
  } catch (...) {
    set_generation(inner_->generation());
    throw;
  }
  set_generation(inner_->generation());
}

bool SwitchingEngine::switch_to(const EngineType* new_type, const Checkpoint& checkpoint) {
  const Checkpoint progress([&](double done) {
    switching_ = {"Switching engines", done};
    const bool goes_on = checkpoint.keep_going(0);
    switching_.reset();
    return goes_on;
  });
  try {
    const Pattern cells = copy_in_parts(*inner_, topology().rect(), progress.stage(0, 0.3));
    // A budget has no room for both engines at once.
    if (setup().memory_budget_bytes != 0) {
      inner_ = std::make_unique<ParkedEngine>(setup(), cells, inner_->stats().engine);
      parked_ = true;
    }
    move_into(new_type, cells, progress.stage(0.3, 1));
    return true;
  } catch (const MemoryError&) {
    return false;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

void SwitchingEngine::move_into(const EngineType* new_type, const Pattern& cells,
                                const Checkpoint& checkpoint) {
  std::unique_ptr<Engine> next = new_type->make(setup());
  paste_in_parts(*next, cells, Blend::Or, checkpoint,
                 next->pacing().prefers_long_steps ? PasteTarget::MayBeATree : PasteTarget::Grid);
  inner_ = std::move(next);
  type_ = new_type;
  parked_ = false;
}

}  // namespace petri
