#include "cli/observed_run.h"

#include <algorithm>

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

}  // namespace

Stops::Stops(BigCount run_length, std::uint64_t max_count)
    : length_(std::move(run_length)), gaps_(gap_count(length_, max_count - 1)) {}

std::optional<std::string> ObservedRun::advance(const BigCount& length,
                                                const std::vector<Observer>& observers,
                                                const Checkpoint& checkpoint) {
  std::vector<Watch> watches(observers.begin(), observers.end());
  const auto fraction = [&](const BigCount& part) { return part.to_double() / length.to_double(); };
  std::optional<std::string> failure;
  BigCount reached = done();
  for (bool stopped = false;;) {
    const bool ends = stopped || reached == length;
    for (Watch& watch : watches) watch.look_if_due(reached, ends);
    if (ends) return failure;

    BigCount target = length;
    for (const Watch& watch : watches) target = std::min(target, watch.next_stop());
    const Stopwatch stopwatch;
    failure = advance_to(target, checkpoint.stage(fraction(reached), fraction(target)));
    step_seconds_ += stopwatch.seconds();
    reached = done();
    stopped = failure || !checkpoint.keep_going(fraction(reached));
  }
}

std::optional<std::string> ObservedRun::advance_to(const BigCount& target,
                                                   const Checkpoint& checkpoint) {
  try {
    if (!session_.advance(target - done(), checkpoint)) empty_generations_ += target - done();
  } catch (const Error& error) {
    return text_for_terminal(error);
  }
  return std::nullopt;
}

}  // namespace petri
