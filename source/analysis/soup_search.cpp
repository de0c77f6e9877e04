#include "analysis/soup_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <thread>
#include <utility>

#include "analysis/soup_runner.h"
#include "base/clock.h"

namespace petri {

SoupSearch::SoupSearch(const Rule& rule, std::uint64_t seed, Workers workers,
                       const SoupStyle& style)
    : rule_(rule), seed_(seed), style_(style), workers_(std::move(workers)) {
  analysis::require_countable(rule);
  runners_.reserve(workers_.threads());
  for (int worker = 0; worker < workers_.threads(); ++worker) runners_.emplace_back(rule);
}

SoupSearch::~SoupSearch() = default;

void SoupSearch::resume(std::uint64_t soups, const Census& counted,
                        std::optional<std::string> explosion) {
  if (soups < trial_soups && !explosion) return;
  begun_ = soups_ = soups;
  earlier_ = counted;
  explosion_ = std::move(explosion);
}

void SoupSearch::run_until(std::uint64_t total, const Checkpoint& checkpoint,
                           double patience_seconds) {
  while (begun_ < std::min(total, trial_soups) && !explosion_) {
    // No more at once than could bring the verdict, so that no thread runs past it.
    const std::uint64_t last =
        std::min({begun_ + overgrown_if_explosive - overgrown(), trial_soups, total});
    const bool goes_on = run_through(last, total, checkpoint, patience_seconds);
    if (overgrown() == overgrown_if_explosive) {
      explosion_ = fmt::format("{} is explosive: {} of the first {} soups grew too large to follow",
                               rule_.name(), overgrown(), soups_);
    }
    if (!goes_on || explosion_) return;
  }
  if (begun_ < total) run_through(total, total, checkpoint, patience_seconds);
}

std::uint64_t SoupSearch::overgrown() const {
  std::uint64_t sum = 0;
  for (const analysis::SoupRunner& runner : runners_) sum += runner.overgrown();
  return sum;
}

bool SoupSearch::run_through(std::uint64_t last, std::uint64_t total, const Checkpoint& checkpoint,
                             double patience_seconds) {
  constexpr double never = std::numeric_limits<double>::infinity();
  std::atomic<std::uint64_t> begun = begun_;
  std::atomic<std::uint64_t> counted = soups_;
  std::atomic<double> stopped_seconds = never;
  // Only the calling thread may consult the checkpoint. Once that has no soups left, nobody can.
  const Checkpoint patient([&, caller = std::this_thread::get_id()](double) {
    if (stopped_seconds != never) return steady_seconds() < stopped_seconds + patience_seconds;
    if (std::this_thread::get_id() == caller &&
        !checkpoint.keep_going(static_cast<double>(counted) / static_cast<double>(total))) {
      stopped_seconds = steady_seconds();
    }
    return true;
  });
  workers_.for_each(runners_.size(), [&](std::size_t index, int) {
    try {
      for (std::uint64_t number = 0; stopped_seconds == never && (number = ++begun) <= last;
           ++counted)
        runners_[index].count(numbered_soup(seed_, number, style_), number, patient);
    } catch (const Cancelled&) {
      // That soup is dropped.
    } catch (...) {
      stopped_seconds = -never;
      throw;
    }
  });
  begun_ = std::min<std::uint64_t>(begun, last);
  soups_ = counted;
  return stopped_seconds == never;
}

Census SoupSearch::census() const {
  analysis::Tally tally;
  tally.add(earlier_);
  for (const analysis::SoupRunner& runner : runners_) tally.add(runner.tally().census());
  return tally.census();
}

}  // namespace petri
