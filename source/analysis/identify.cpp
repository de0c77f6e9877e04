#include <algorithm>
#include <map>

#include "analysis/analysis.h"
#include "analysis/apgcode.h"
#include "analysis/growth.h"
#include "analysis/measures.h"
#include "analysis/object_names.h"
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

// Watches a generation at a time for the world to come back or die. Now and then, if its population
// repeats, it tries to prove that it has settled, and then goes back to find when. What outlasts a
// short watch is most often a methuselah, so it is followed in leaps before the watch goes on.
class Identifier {
 public:
  Identifier(const World& world, const Checkpoint& checkpoint, double effort)
      : progress_([this, &checkpoint](double) {
          return checkpoint.keep_going((budget_.fraction_spent() + leaps_done_) / 2);
        }),
        units_(effort * WorkBudget::usual_units),
        budget_(progress_, units_),
        run_(world, budget_),
        keyframes_{{0, world}} {}

  Identity identify() {
    constexpr double short_watch = 0.08;
    std::optional<Identity> identity = watch(short_watch);
    if (!identity && run_.generations() > 0 && FarRun::is_quick_for(run_.start()))
      identity = leap();
    leaps_done_ = 1;
    if (!identity) identity = watch(1);
    Identity found = identity.value_or(Identity());
    found.generations_run = std::max(run_.generations(), keyframes_.rbegin()->first);
    return found;
  }

 private:
  static Identity dies_at(const BigCount& generation) {
    return {.kind = PatternKind::Dies, .generation = generation};
  }
  static Identity periodic(std::uint64_t period, CellPoint shift) {
    const PatternKind at_rest = period == 1 ? PatternKind::StillLife : PatternKind::Oscillator;
    return {.kind = shift == CellPoint{} ? at_rest : PatternKind::Spaceship,
            .period = period,
            .displacement = shift};
  }

  std::optional<Identity> watch(double share_of_budget) {
    while (budget_.fraction_spent() < share_of_budget && run_.step()) {
      if (const std::optional<CellPoint> shift = run_.recurrence())
        return periodic(run_.generations(), *shift);
      if (run_.generations() < next_try_) continue;
      next_try_ += std::max<std::int64_t>(64, next_try_ / 8);
      if (auto identity = conclude(run_, run_.generations(), growth_, budget_)) return identity;
    }
    if (run_.populations().back() != 0) return std::nullopt;
    return dies_at(run_.start().generation + run_.generations());
  }

  std::optional<Identity> leap() {
    constexpr std::int64_t last_generation = 160'000;
    constexpr std::int64_t look_generations = 400;
    // Beyond this it is exploding, which HashLife is slow at.
    const BigCount most_cells = run_.start().cells.population() * 2 + 12'000;
    WorkBudget budget(progress_, units_);
    GrowthWatch growth;
    FarRun far(run_.now(), budget);
    for (std::int64_t now = run_.generations(); now < last_generation;) {
      if (far.engine().stats().population > most_cells) break;
      leaps_done_ = static_cast<double>(now) / last_generation;
      const std::int64_t length = 1024 * ceil_div(now, 3 * 1024);
      if (!far.advance(length)) break;
      now += length;
      const World world = keyframes_[now] = far.engine().snapshot();
      if (world.cells.empty()) return dies_at(world.generation);
      Observation look(world, budget);
      while (look.generations() < look_generations && look.step()) {
      }
      if (budget.fraction_spent() >= 1) break;
      if (auto identity = conclude(look, now + look.generations(), growth, budget)) return identity;
    }
    return std::nullopt;
  }

  // `run` has come to `now`, counted from the very start.
  std::optional<Identity> conclude(const Observation& run, std::int64_t now, GrowthWatch& growth,
                                   WorkBudget& budget) {
    if (run.populations().back() == 0) return dies_at(run.start().generation + run.generations());
    const CellRect earlier = std::prev(keyframes_.lower_bound(now))->second.cells.bounds();
    const World& world = keyframes_[now] = run.now();
    if (auto identity = growth.examine(run, now, budget)) return identity;
    const std::int64_t population_period = period_at_end(run.populations());
    if (population_period == 0) return std::nullopt;
    // The cells may take many times as long as their number does, as when a glider laps a torus.
    const std::int64_t max_period = std::max(4 * population_period, run.generations() / 4);
    std::optional<Settled> settled = Settled::prove(world, max_period, budget);
    // If it does not spread, its ships may be on their way from one part of it to another.
    if (!settled && world.topology.is_plane() && earlier.grown(4).contains(world.cells.bounds()))
      settled = Settled::prove_closed(world, 4 * population_period, budget);
    if (!settled) return std::nullopt;
    const std::int64_t first = first_generation_of(*settled, run, now);
    if (const std::optional<Course> whole = settled->common_course(); whole && first == 0)
      return periodic(whole->period, whole->displacement);
    return Identity{.kind = PatternKind::Stabilises,
                    .period = settled->period(),
                    .generation = run_.start().generation + first,
                    .escaping_ships = settled->escaping_ships()};
  }

  // Where the populations give a lower bound, that is nearly always the answer.
  std::int64_t first_generation_of(const Settled& settled, const Observation& run,
                                   std::int64_t now) {
    std::int64_t agreeing = 0;
    while (agreeing < run.generations() &&
           run.populations().rbegin()[agreeing + 1] == settled.population_at(-1 - agreeing)) {
      ++agreeing;
    }
    std::int64_t low = agreeing < run.generations() ? now - agreeing : 0;
    std::int64_t high = now;
    for (std::int64_t guess = low; low < high; guess = (low + high) / 2) {
      const auto& [start, keyframe] = *std::prev(keyframes_.upper_bound(guess));
      const World& then = keyframes_[guess] = budget_.advanced(keyframe, guess - start);
      if (then.cells == settled.cells_at(guess - now, budget_)) {
        high = guess;
      } else {
        low = guess + 1;
      }
    }
    return low;
  }

  double leaps_done_ = 0;
  Checkpoint progress_;
  double units_;
  WorkBudget budget_;
  Observation run_;
  GrowthWatch growth_;
  std::int64_t next_try_ = 64;
  std::map<std::int64_t, World> keyframes_;  // By generations from the start.
};

}  // namespace
}  // namespace analysis

Identity identify(const World& world, const Checkpoint& checkpoint, double effort) {
  Identity identity = analysis::Identifier(world, checkpoint, effort).identify();
  identity.population = world.cells.population();
  identity.bounds = world.cells.bounds();
  if (identity.kind <= PatternKind::Spaceship) {
    identity.apgcode = analysis::apgcode_of(
        world, static_cast<std::int64_t>(identity.period.value_or(1)), checkpoint.stage(1, 1));
    analysis::add_measures(identity, world, checkpoint.stage(1, 1));
  }
  identity.name = identity.apgcode ? analysis::name_of_apgcode(*identity.apgcode)
                                   : analysis::name_of_pattern(world, identity);
  return identity;
}

std::optional<Pattern> previous_phase(const World& world) {
  analysis::WorkBudget budget({}, analysis::WorkBudget::usual_units / 40);
  for (analysis::Observation run(world, budget); run.step();) {
    if (const std::optional<CellPoint> shift = run.recurrence())
      return budget.advanced(world, run.generations() - 1).cells.translated(CellPoint{} - *shift);
  }
  return std::nullopt;
}

}  // namespace petri
