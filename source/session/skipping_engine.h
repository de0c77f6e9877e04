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
  // For a step that is of no use unless it ends. See PeriodFinder::require_end_in_sight.
  bool may_give_up = false;
};

// That a board, if it is left alone, comes back to itself after each period from `first` on.
struct Repetition {
  BigCount first;
  BigCount period;
};

// An engine that can leave out whole periods, once its board is proved to repeat. The inner one
// never learns of them, and its own generation falls behind by an even number.
class SkippingEngine final : public ForwardingEngine {
 public:
  SkippingEngine(std::unique_ptr<Engine> inner, std::uint64_t memory_budget_bytes);

  // It computes every generation.
  void advance(const BigCount& generations, const Checkpoint& checkpoint) override;
  void advance(const BigCount& generations, const Checkpoint& checkpoint, const Skipping& skipping);

  // Nothing until the board has come to its first generation. It holds until the cells are edited.
  std::optional<Repetition> repetition() const;
  std::optional<BigCount> period() const;
  // Spares it the proof of what was proved of the same board in another engine.
  void assume(const Repetition& repetition);
  // See PeriodFinder.
  std::string take_warning() { return is_repeating() ? "" : finder_.take_warning(); }
  // How many of these generations are known to take no time.
  BigCount whole_periods_in(const BigCount& generations) const;

  void paste(const Pattern& cells, Blend blend) override;
  void clear(const CellRect& area) override;
  void fill(const Soup& soup, const Checkpoint& checkpoint) override;

 private:
  bool is_repeating() const { return repetition_ && repetition_->first <= generation(); }
  void forget_past();

  PeriodFinder finder_;
  std::optional<Repetition> repetition_;
  BigCount skipped_;
};

}  // namespace petri
