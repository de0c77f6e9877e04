#pragma once

#include <optional>

#include "engines/catalogue.h"
#include "engines/forwarding_engine.h"

namespace petri {

// An engine that passes everything to another, which it can replace between generations.
// Subclasses decide when.
class SwitchingEngine : public ForwardingEngine {
 public:
  std::optional<Progress> background_work() const override {
    return switching_ ? switching_ : inner_->background_work();
  }

 protected:
  SwitchingEngine(EngineSetup initial, const EngineType* first_type);

  const EngineType* type() const { return type_; }
  // Up to date even inside advance_inner's checkpoint.
  const BigCount& inner_generation() const { return inner_->generation(); }
  void advance_inner(const BigCount& generations, const Checkpoint& checkpoint);
  // Returns false, with the cells and type() unchanged, if the cells do not fit in memory on that
  // engine. Throws Cancelled, with those unchanged too. The checkpoint is only asked whether to go
  // on.
  bool switch_to(const EngineType* new_type, const Checkpoint& checkpoint = {});

 private:
  void move_into(const EngineType* new_type, const Pattern& cells,
                 const Checkpoint& checkpoint = {});

  const EngineType* type_;
  std::optional<Progress> switching_;
  bool parked_ = false;  // Whether inner_ is a ParkedEngine, left by a switch that failed.
};

}  // namespace petri
