#include "session/period_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/clock.h"
#include "base/text.h"

namespace petri {

// Glances get this share, and reading the whole board gets as much again.
void PeriodFinder::expect(const BigCount& generations) {
  const bool has_just_begun = generations >> 8 > generations_followed_;
  looking_share_ = has_just_begun && moment_ && moment_->seems_settled() ? 1 : 0.01;
}

// A step that ends amid a burst wakes all that sleeps, and an engine copes best with a row of such
// steps if it sees them whole. So only whole bursts are cut up, or a step so long that waking is
// nothing beside it.
BigCount PeriodFinder::next_step(const Engine& engine, const BigCount& left) const {
  constexpr int bursts_in_a_long_step = 4096;
  const BigCount burst = engine.pacing().burst_generations;
  const BigCount since = since_moment(engine);
  const bool is_in_bursts = (left % burst).is_zero() && (since % burst).is_zero();
  if (!is_in_bursts && left < burst * bursts_in_a_long_step) return left;
  const BigCount gap = stride(engine);
  return std::min(left, gap - since % gap);
}

BigCount PeriodFinder::stride(const Engine& engine) const {
  constexpr int least_stride_generations = 16;  // Fewer would pass for play at a gentle speed.
  return BigCount(std::lcm(engine.pacing().burst_generations, least_stride_generations))
         << stride_exponent_;
}

BigCount PeriodFinder::since_moment(const Engine& engine) const {
  return moment_ ? engine.generation() - moment_->generation : 0;
}

bool PeriodFinder::follow(Engine& engine, const BigCount& step, double step_seconds,
                          const Checkpoint& checkpoint) {
  generations_followed_ += step;
  generations_since_look_ += step;
  seconds_since_look_ += step_seconds;
  spare_seconds_ += looking_share_ * step_seconds;
  if (shortage_) {
    shortage_->generations += step.to_double();
    shortage_->seconds += step_seconds;
  }
  const BigCount since = since_moment(engine);
  const BigCount gap = stride(engine);
  const bool is_due = generations_since_look_ >= gap || (moment_ && (since % gap).is_zero());
  if (!is_due || since.is_odd()) return true;
  try {
    look(engine, checkpoint);
  } catch (const Cancelled&) {
    return false;
  } catch (const MemoryError&) {
    moment_.reset();
  }
  return true;
}

void PeriodFinder::require_end_in_sight(const BigCount& left, const BigCount& goal) const {
  constexpr double least_measured_seconds = 0.1;
  constexpr double hour_seconds = 3600;
  if (!shortage_ || shortage_->seconds < least_measured_seconds) return;
  if (moment_ && moment_->copy) return;  // Room has been made since.
  if (left.to_double() / shortage_->generations * shortage_->seconds <= hour_seconds) return;
  throw MemoryError(
      fmt::format("the board must skip ahead to reach generation {} within an hour, but {}",
                  format_count(goal), shortage_->cause),
      shortage_->obstacle);
}

void PeriodFinder::look(Engine& engine, const Checkpoint& checkpoint) {
  const Stopwatch glance;
  const bool may_match = moment_ && moment_->passes_glance(engine);
  adapt_stride(glance.seconds());

  // A reading is paid for first, so that one that is stopped counts too.
  const auto read = [&](const auto& reading) {
    const Stopwatch stopwatch;
    const double unspent_seconds = std::exchange(spare_seconds_, spare_seconds_ - read_seconds_);
    reading();
    spare_seconds_ = unspent_seconds - stopwatch.seconds();
  };
  // To pass up a match would cost a whole period, so that may go into debt.
  if (moment_ && may_match && (moment_->copy || spare_seconds_ > -2 * read_seconds_))
    read([&] { compare(engine, *moment_, checkpoint); });
  if (period_) return moment_.reset();
  if ((!moment_ || since_moment(engine) >= moment_->longest_wait) && can_afford_reading(engine))
    read([&] { remember(engine, checkpoint); });
}

bool PeriodFinder::Moment::passes_glance(Engine& engine) {
  constexpr int most_counts = 128;
  if (counts < most_counts && !seems_settled()) {
    ++counts;
    if (engine.stats().population != population) return false;
    ++equal_counts;
  }
  const auto differing = std::ranges::find_if(
      telltales, [&](const BlockHash& telltale) { return !telltale.matches(engine); });
  if (differing == telltales.end()) return engine.stats().population == population;
  std::rotate(telltales.begin(), differing, differing + 1);
  return false;
}

// With a copy in hand it keeps to the least stride, to find as short a period as it can.
void PeriodFinder::adapt_stride(double glance_seconds) {
  constexpr double pause_seconds = 2e-6;  // What it costs to stop an engine and start it again.
  const double seconds = std::exchange(seconds_since_look_, 0);
  generations_since_look_ = 0;
  if (moment_ && moment_->copy) return;
  const double wanted_seconds = std::max(pause_seconds, glance_seconds) / looking_share_;
  if (!moment_ || seconds < wanted_seconds) {
    ++stride_exponent_;
  } else if (seconds > 2.5 * wanted_seconds && stride_exponent_ > 0) {
    --stride_exponent_;
  }
}

void PeriodFinder::compare(Engine& engine, Moment& moment, const Checkpoint& checkpoint) {
  constexpr std::size_t max_telltales = 16;
  if (const std::optional<BlockHash> changed = moment.hashes.find_changed(engine, checkpoint)) {
    if (moment.telltales.size() == max_telltales) moment.telltales.pop_back();
    moment.telltales.insert(moment.telltales.begin(), *changed);
    return;
  }
  const BigCount since = since_moment(engine);
  if (moment.copy) {
    if (moment.copy->matches(engine, checkpoint)) period_ = since;
    return;
  }
  try {
    moment.copy.emplace(engine, memory_budget_bytes_, checkpoint);
  } catch (const MemoryError& error) {
    if (!shortage_) {
      shortage_ = Shortage{error.what(), error.obstacle()};
      warning_ = "The board seems to repeat, but cannot skip ahead: " + shortage_->cause;
    }
    throw;
  }
  moment.generation = engine.generation();
  moment.longest_wait = std::max(moment.longest_wait, since * 2);
  stride_exponent_ = 0;
}

bool PeriodFinder::can_afford_reading(Engine& engine) {
  constexpr double least_read_seconds = 2e-5;
  constexpr double guessed_seconds_per_byte = 1e-9;
  if (spare_seconds_ < std::max(least_read_seconds, read_seconds_)) return false;
  if (read_seconds_ == 0)
    read_seconds_ = guessed_seconds_per_byte * static_cast<double>(engine.stats().memory_bytes);
  return spare_seconds_ >= read_seconds_;
}

void PeriodFinder::remember(Engine& engine, const Checkpoint& checkpoint) {
  if (!moment_) stride_exponent_ = 0;
  moment_.reset();
  const Stopwatch stopwatch;
  moment_ = Moment{.generation = engine.generation(),
                   .longest_wait = generations_followed_,
                   .population = engine.stats().population,
                   .hashes = BoardHashes(engine, checkpoint)};
  read_seconds_ = stopwatch.seconds();
}

}  // namespace petri
