#include "session/skipping_engine.h"

#include <algorithm>
#include <utility>

#include "base/clock.h"

namespace petri {

SkippingEngine::SkippingEngine(std::unique_ptr<Engine> inner, std::uint64_t memory_budget_bytes)
    : ForwardingEngine({inner->rule(), inner->topology(), inner->generation(), inner->workers(),
                        memory_budget_bytes}),
      finder_(memory_budget_bytes) {
  inner_ = std::move(inner);
}

void SkippingEngine::advance(const BigCount& generations, const Checkpoint& checkpoint) {
  try {
    inner_->advance(generations, checkpoint);
  } catch (...) {
    set_generation(inner_->generation() + skipped_);
    throw;
  }
  set_generation(inner_->generation() + skipped_);
}

void SkippingEngine::advance(const BigCount& generations, const Checkpoint& checkpoint,
                             const Skipping& skipping) {
  if (!skipping.is_allowed || !topology().is_bounded()) return advance(generations, checkpoint);
  const BigCount goal = generation() + generations;
  const auto fraction_at = [&](const BigCount& reached) {
    return 1 - (goal - reached).to_double() / generations.to_double();
  };
  while (generation() < goal) {
    const BigCount left = goal - generation();
    if (is_repeating()) {
      finder_.forget_moment();
      skipped_ += whole_periods_in(left);
      set_generation(inner_->generation() + skipped_);
      if (generation() < goal)
        advance(goal - generation(), checkpoint.stage(fraction_at(generation()), 1));
      return;
    }
    const BigCount end = goal + skipping.later_generations;
    const BigCount to_compute =
        (repetition_ ? std::min(end, repetition_->first) : end) - generation();
    if (skipping.may_give_up) finder_.require_end_in_sight(to_compute, end);
    finder_.expect(to_compute);
    const BigCount step = finder_.next_step(*inner_, std::min(left, to_compute));
    const BigCount expected = generation() + step;
    const double fraction = fraction_at(expected);
    const Stopwatch stopwatch;
    advance(step, checkpoint.stage(fraction_at(generation()), fraction));
    if (generation() != expected) return;
    if (!finder_.follow(*inner_, step, stopwatch.seconds(), checkpoint.stage(fraction, fraction)))
      return;
    if (const std::optional<BigCount>& proved = finder_.period())
      repetition_ = Repetition{generation() - *proved, *proved};
  }
}

std::optional<Repetition> SkippingEngine::repetition() const {
  return is_repeating() ? repetition_ : std::nullopt;
}

std::optional<BigCount> SkippingEngine::period() const {
  const std::optional<Repetition> known = repetition();
  return known ? std::optional(known->period) : std::nullopt;
}

void SkippingEngine::assume(const Repetition& repetition) {
  if (!is_repeating()) repetition_ = repetition;
}

void SkippingEngine::forget_past() {
  finder_ = PeriodFinder(setup().memory_budget_bytes);
  repetition_.reset();
}

BigCount SkippingEngine::whole_periods_in(const BigCount& generations) const {
  const std::optional<BigCount> known = period();
  return known ? generations - generations % *known : 0;
}

void SkippingEngine::paste(const Pattern& cells, Blend blend) {
  forget_past();
  inner_->paste(cells, blend);
}

void SkippingEngine::clear(const CellRect& area) {
  forget_past();
  inner_->clear(area);
}

void SkippingEngine::fill(const Soup& soup, const Checkpoint& checkpoint) {
  forget_past();
  inner_->fill(soup, checkpoint);
}

}  // namespace petri
