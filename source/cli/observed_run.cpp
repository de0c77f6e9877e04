#include "cli/observed_run.h"

#include <algorithm>
#include <vector>

#include "base/clock.h"
#include "cli/console.h"

namespace petri {
namespace {

std::uint64_t gap_count(const BigCount& length, std::uint64_t most) {
  if (length <= most) return length.saturated();
  for (std::uint64_t gaps = most; gaps > most / 2; --gaps) {
    if ((length % gaps).is_zero()) return gaps;
  }
  return most;
}

// How far an observer has come through its stops.
class Watch {
 public:
  explicit Watch(const Observer& observer) : observer_(&observer) {}

  BigCount next_stop() const { return observer_->stops.at(looks_); }

  void look_if_due(const BigCount& done, bool run_ends) {
    if (done == last_seen_ || (done != next_stop() && !run_ends)) return;
    observer_->look();
    last_seen_ = done;
    ++looks_;
  }

 private:
  const Observer* observer_;
  std::uint64_t looks_ = 0;
  std::optional<BigCount> last_seen_;
};

// The same for populations. Each of a million stops could lie most of a period beyond the last,
// even with whole periods skipped. So once the period is known, the run stops in one lap at every
// phase that is still to come, and then no more.
class PopulationWatch {
 public:
  PopulationWatch(const PopulationObserver& observer, const ObservedRun& run)
      : observer_(observer), run_(run) {}

  BigCount next_stop() const {
    const Stops& stops = observer_.stops;
    if (phases_.empty()) return stops.at(notes_);
    if (is_in_lap()) return lap_start_ + phases_[populations_.size()];
    return stops.at(std::min(notes_ + notes_between_checkpoints, stops.count() - 1));
  }

  void look_if_due(const BigCount& done, bool run_ends, const Checkpoint& checkpoint) {
    if (is_in_lap() && done == next_stop()) populations_.push_back(population_at(done, done));
    const Stops& stops = observer_.stops;
    for (; notes_ < stops.count() && stops.at(notes_) <= done; ++notes_)
      note(stops.at(notes_), done);
    if (run_ends && done != last_noted_) note(done, done);
    if (!run_ends && phases_.empty()) plan_lap(done, checkpoint);
  }

 private:
  static constexpr std::uint64_t notes_between_checkpoints = 1 << 15;

  bool is_in_lap() const { return populations_.size() < phases_.size(); }
  std::uint64_t phase_of(const BigCount& stop) const {
    return ((stop - lap_start_ - 1) % period_).saturated() + 1;
  }

  BigCount population_at(const BigCount& stop, const BigCount& done) const {
    if (stop == done) return run_.engine().counted_population();
    return populations_[std::ranges::lower_bound(phases_, phase_of(stop)) - phases_.begin()];
  }

  void note(const BigCount& stop, const BigCount& done) {
    observer_.note(run_.generation() - (done - stop), population_at(stop, done));
    last_noted_ = stop;
  }

  void plan_lap(const BigCount& done, const Checkpoint& checkpoint) {
    const std::optional<BigCount> period = run_.period();
    if (!period || period->bit_width() >= 64) return;
    lap_start_ = done;
    period_ = *period;
    for (std::uint64_t index = notes_; index < observer_.stops.count(); ++index) {
      if (index % notes_between_checkpoints == 0 && !checkpoint.keep_going(0))
        return phases_.clear();
      phases_.push_back(phase_of(observer_.stops.at(index)));
    }
    std::ranges::sort(phases_);
    phases_.erase(std::unique(phases_.begin(), phases_.end()), phases_.end());
  }

  const PopulationObserver& observer_;
  const ObservedRun& run_;
  std::uint64_t notes_ = 0;
  std::optional<BigCount> last_noted_;

  BigCount lap_start_;
  BigCount period_;
  std::vector<std::uint64_t> phases_;  // In generations from `lap_start_`, from 1 to the period.
  std::vector<BigCount> populations_;  // At those that the lap has reached.
};

}  // namespace

Stops::Stops(BigCount run_length, std::uint64_t max_count)
    : length_(std::move(run_length)), gaps_(gap_count(length_, max_count - 1)) {}

std::optional<std::string> ObservedRun::advance(const BigCount& length, const Observers& observers,
                                                const Checkpoint& checkpoint) {
  std::optional<PopulationWatch> population;
  if (observers.population) population.emplace(*observers.population, *this);
  std::optional<Watch> cells;
  if (observers.cells) cells.emplace(*observers.cells);
  const auto fraction = [&](const BigCount& part) { return part.to_double() / length.to_double(); };
  std::optional<std::string> failure;
  BigCount reached = done();
  for (bool stopped = false;;) {
    const bool ends = stopped || reached == length;
    const double share = length.is_zero() ? 1 : fraction(reached);
    if (population) population->look_if_due(reached, ends, checkpoint.stage(share, share));
    if (cells) cells->look_if_due(reached, ends);
    if (ends) return failure;

    BigCount target = length;
    if (population) target = std::min(target, population->next_stop());
    if (cells) target = std::min(target, cells->next_stop());
    const Stopwatch stopwatch;
    failure = advance_to(target, length, checkpoint.stage(fraction(reached), fraction(target)));
    step_seconds_ += stopwatch.seconds();
    reached = done();
    stopped = failure || !checkpoint.keep_going(fraction(reached));
  }
}

std::optional<std::string> ObservedRun::advance_to(const BigCount& target, const BigCount& length,
                                                   const Checkpoint& checkpoint) {
  try {
    if (!session_.advance(target - done(), checkpoint, {.later_generations = length - target}))
      empty_generations_ += target - done();
  } catch (const Error& error) {
    return text_for_terminal(error);
  }
  return std::nullopt;
}

}  // namespace petri
