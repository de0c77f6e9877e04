#include "analysis/soup_search.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <thread>
#include <utility>

#include "analysis/soup_runner.h"
#include "base/clock.h"
#include "life/soup.h"

namespace petri {

Pattern numbered_soup(std::uint64_t seed, std::uint64_t number) {
  constexpr int side = 16;
  const Soup soup(0.5, seed);
  Block block;
  for (int y = 0; y < side; ++y) {
    const std::uint64_t four_rows =
        soup.word(static_cast<std::int64_t>(number & 0xFFFF'FFFF),
                  static_cast<std::int64_t>(4 * (number >> 32)) + y / 4);
    block.rows[y] = four_rows >> side * (y % 4) & bit_run(0, side);
  }
  return {PatternNode::leaf(block), CellRect::centred({side, side}).corner()};
}

SoupSearch::SoupSearch(const Rule& rule, std::uint64_t seed, Workers workers)
    : seed_(seed), workers_(std::move(workers)) {
  analysis::require_countable(rule);
  runners_.reserve(workers_.threads());
  for (int worker = 0; worker < workers_.threads(); ++worker) runners_.emplace_back(rule);
}

SoupSearch::~SoupSearch() = default;

void SoupSearch::run_until(std::uint64_t total, const Checkpoint& checkpoint,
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
      for (std::uint64_t number = 0; stopped_seconds == never && (number = ++begun) <= total;
           ++counted)
        runners_[index].count(numbered_soup(seed_, number), number, patient);
    } catch (const Cancelled&) {
      // That soup is dropped.
    } catch (...) {
      stopped_seconds = -never;
      throw;
    }
  });
  begun_ = std::min<std::uint64_t>(begun, total);
  soups_ = counted;
}

Census SoupSearch::census() const {
  analysis::Tally tally;
  std::uint64_t unsettled = 0;
  for (const analysis::SoupRunner& runner : runners_) {
    tally.add(runner.tally());
    unsettled += runner.unsettled();
  }
  return tally.census(unsettled);
}

}  // namespace petri
