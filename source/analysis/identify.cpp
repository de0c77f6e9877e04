#include <algorithm>
#include <map>

#include "analysis/analysis.h"
#include "analysis/settled.h"
#include "base/error.h"

namespace petri {
namespace analysis {
namespace {

// The period with which the counts have repeated for longest, up to the last, or 0 if they have
// not. It needs two whole periods, and enough counts to make chance unlikely.
std::int64_t period_at_end(const std::vector<std::uint64_t>& counts) {
  constexpr std::size_t min_repeated = 32;
  const std::vector<std::uint64_t> backward(counts.rbegin(), counts.rend());
  // Knuth, Morris and Pratt's table: the longest start of each prefix that is also its end.
  std::vector<std::size_t> border(backward.size());
  std::size_t period = 0;
  for (std::size_t at = 1; at < backward.size(); ++at) {
    std::size_t length = border[at - 1];
    while (length > 0 && backward[at] != backward[length]) length = border[length - 1];
    border[at] = length + (backward[at] == backward[length] ? 1 : 0);
    if (border[at] >= min_repeated && 2 * border[at] > at) period = at + 1 - border[at];
  }
  return static_cast<std::int64_t>(period);
}

// Watches for the world to come back or die. Now and then, if its population repeats, it tries to
// prove that it has settled, and then goes back to find when.
class Identifier {
 public:
  Identifier(const World& world, const Checkpoint& checkpoint)
      : budget_(checkpoint), run_(world, budget_), keyframes_{{0, world}} {}

  Identity identify() {
    for (std::int64_t next_try = 64; run_.step();) {
      if (const std::optional<CellPoint> shift = run_.recurrence()) return periodic(*shift);
      if (run_.generations() < next_try) continue;
      next_try += std::max<std::int64_t>(64, next_try / 8);
      if (std::optional<Identity> identity = try_to_settle()) return *identity;
    }
    if (run_.populations().back() != 0) return {};
    return {.kind = PatternKind::Dies, .generation = run_.start().generation + generations_run()};
  }

  std::uint64_t generations_run() const { return run_.generations(); }

 private:
  Identity periodic(CellPoint shift) const {
    const PatternKind at_rest =
        run_.generations() == 1 ? PatternKind::StillLife : PatternKind::Oscillator;
    return {.kind = shift == CellPoint{} ? at_rest : PatternKind::Spaceship,
            .period = run_.generations(),
            .displacement = shift};
  }

  std::optional<Identity> try_to_settle() {
    const World& now = keyframes_[run_.generations()] = run_.now();
    const std::int64_t population_period = period_at_end(run_.populations());
    if (population_period == 0) return std::nullopt;
    // The cells may take many times as long as their number does, as when a glider laps a torus.
    const std::int64_t max_period = std::max(4 * population_period, run_.generations() / 4);
    const std::optional<Settled> settled = Settled::prove(now, max_period, budget_);
    if (!settled) return std::nullopt;
    return Identity{.kind = PatternKind::Stabilises,
                    .period = settled->period(),
                    .generation = run_.start().generation + first_generation_of(*settled),
                    .escaping_ships = settled->escaping_ships()};
  }

  // The populations give a lower bound, which is nearly always the answer.
  std::int64_t first_generation_of(const Settled& settled) const {
    const std::int64_t now = run_.generations();
    std::int64_t low = now;
    while (low > 0 && run_.populations()[low - 1] == settled.population_at(low - 1 - now)) --low;
    std::int64_t high = now;
    for (std::int64_t guess = low; low < high; guess = (low + high) / 2) {
      const auto& [start, keyframe] = *std::prev(keyframes_.upper_bound(guess));
      if (budget_.advanced(keyframe, guess - start).cells ==
          settled.cells_at(guess - now, budget_)) {
        high = guess;
      } else {
        low = guess + 1;
      }
    }
    return low;
  }

  WorkBudget budget_;
  Observation run_;
  std::map<std::int64_t, World> keyframes_;  // By generations from the start.
};

}  // namespace
}  // namespace analysis

Identity identify(const World& world, const Checkpoint& checkpoint) {
  analysis::Identifier identifier(world, checkpoint);
  Identity identity = identifier.identify();
  identity.generations_run = identifier.generations_run();
  return identity;
}

}  // namespace petri
