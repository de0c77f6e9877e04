#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engines/forwarding_engine.h"
#include "session/period_finder.h"

namespace petri {

// Whether a step may leave out the generations in which a bounded board only repeats itself. The
// cells are the same either way.
struct Skipping {
  bool is_allowed = true;
  // If the step is part of a longer run: how much of that is still to come after it.
  BigCount later_generations;
};

// An engine that can leave out whole periods, once its board is proved to repeat. The inner one
// never learns of them, and its own generation falls behind by an even number.
class SkippingEngine final : public ForwardingEngine {
 public:
  SkippingEngine(std::unique_ptr<Engine> inner, std::uint64_t memory_budget_bytes);

  // It computes every generation.
  void advance(const BigCount& generations, const Checkpoint& checkpoint) override;
  void advance(const BigCount& generations, const Checkpoint& checkpoint, const Skipping& skipping);

  // See PeriodFinder for these. A period holds until the cells are edited.
  const std::optional<BigCount>& period() const { return finder_.period(); }
  std::string take_warning() { return finder_.take_warning(); }
  // How many of these generations are known to take no time.
  BigCount whole_periods_in(const BigCount& generations) const;

  void paste(const Pattern& cells, Blend blend) override;
  void clear(const CellRect& area) override;
  void fill(const Soup& soup, const Checkpoint& checkpoint) override;

 private:
  void forget_past() { finder_ = PeriodFinder(setup().memory_budget_bytes); }

  PeriodFinder finder_;
  BigCount skipped_;
};

}  // namespace petri
