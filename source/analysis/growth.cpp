#include "analysis/growth.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "analysis/course.h"
#include "analysis/separation.h"
#include "life/pattern_ops.h"

namespace petri::analysis {
namespace {

// The period of steady growth that the counts have kept to for longest, or 0. Each period adds the
// same objects, though how many cells those have depends on the phase.
std::int64_t period_of_growth(const std::vector<std::uint64_t>& counts) {
  constexpr std::int64_t min_foretold = 48;
  const auto back = counts.rbegin();
  std::int64_t best = 0;
  std::int64_t longest = 0;
  for (std::int64_t period = 1; 2 * period + min_foretold <= std::ssize(counts); ++period) {
    if (best != 0 && period % best == 0 && period > 64 * best && 4 * period < longest) continue;
    std::int64_t foretold = 0;
    while (foretold + 2 * period < std::ssize(counts) &&
           back[foretold] + back[foretold + 2 * period] == 2 * back[foretold + period]) {
      ++foretold;
    }
    if (foretold < min_foretold || foretold + 2 * period <= longest + period) continue;
    best = period;
    longest = foretold + 2 * period;
    if (longest == std::ssize(counts)) break;
  }
  return best != 0 && back[0] > back[best] ? best : 0;
}

// How many generations the population kept to its course, and whether that was all that were asked.
std::pair<std::int64_t, bool> follow_trend(const Observation& run, std::int64_t period,
                                           WorkBudget& budget) {
  const auto foretold = [&, back = run.populations().rbegin()](std::int64_t ahead) {
    const std::int64_t periods = ceil_div(ahead, period);
    const std::int64_t ago = periods * period - ahead;
    return back[ago] + periods * (back[ago] - back[ago + period]);
  };
  const World now = run.now();
  const CellSize size = now.cells.bounds().size();
  constexpr std::int64_t max_side = std::int64_t{1} << 32;
  if (std::max(size.width, size.height) > max_side) return {max_side, false};
  const std::int64_t horizon = std::max(
      8 * period, std::max(size.width, size.height) * (FarRun::is_quick_for(now) ? 64 : 8));
  FarRun far(now, budget);
  std::int64_t done = 0;
  for (std::int64_t leap = 64; done < horizon; leap *= 2) {
    if (!far.advance(leap)) return {horizon, false};
    done += leap;
    if (far.engine().stats().population != foretold(done)) return {done - leap, false};
  }
  return {done, true};
}

// The 15x15 cells round one, as a number.
std::uint64_t surroundings_of(const Pattern& cells, CellPoint at) {
  constexpr int radius = 7;
  const Block block = cells.block_at(at - CellPoint{radius, radius});
  std::uint64_t hash = 0;
  for (int y = 0; y <= 2 * radius; ++y)
    hash = (hash ^ hash >> 29 ^ (block.rows[y] & bit_run(0, 2 * radius + 1))) * 0x9E3779B97F4A7C15U;
  return hash;
}

// One generation of a growing pattern. What it makes repeats on its own, and what makes that does
// not.
struct Workings {
  World world;
  // The places of the cells that do not, by their surroundings.
  std::unordered_map<std::uint64_t, std::vector<CellPoint>> places;
  std::size_t ships = 0;
  std::size_t objects_at_rest = 0;

  static Workings of(const World& world, const Checkpoint& checkpoint) {
    ObjectFinder finder(world.rule, world.generation.is_odd());
    return {world, separate(finder, world, checkpoint), checkpoint};
  }

  Workings(World whole, const Separation& found, const Checkpoint& checkpoint)
      : world(std::move(whole)) {
    for (const Cells& group : found.unsettled) {
      checkpoint.throw_if_stopped(0);
      for (const LiveCell& cell : group)
        places[surroundings_of(world.cells, cell.at)].push_back(cell.at);
    }
    for (const PlacedObject& object : found.objects)
      ++(object.cycle->moves() ? ships : objects_at_rest);
  }

  std::size_t places_alike_in(const Pattern& later, CellPoint shift) const {
    std::size_t alike = 0;
    for (const auto& [hash, at] : places)
      alike += surroundings_of(later, at.front() + shift) == hash ? 1 : 0;
    return alike;
  }
  std::uint64_t cells_missing_from(const Pattern& later, CellPoint shift) const {
    return blended(world.cells.translated(shift), later, Blend::Erase).population().saturated();
  }
};

// Between two of its reactions, a gun may be nothing but ships and still lifes. If so, this goes on
// to a moment just before some of them meet, which must come within `span` generations.
Workings at_work(World world, std::int64_t span, WorkBudget& budget) {
  constexpr int max_tries = 8;
  for (int tries = 0; tries < max_tries; ++tries) {
    ObjectFinder finder(world.rule, world.generation.is_odd());
    const Separation found = separate(finder, world, budget.checkpoint());
    if (!found.unsettled.empty()) return {world, found, budget.checkpoint()};
    for (std::int64_t undisturbed = 0, disturbed = span; disturbed - undisturbed > 1;) {
      const std::int64_t middle = (undisturbed + disturbed) / 2;
      World then = budget.advanced(world, middle - undisturbed);
      if (then.cells == pattern_of(cells_of(found.objects, middle))) {
        world = std::move(then);
        undisturbed = middle;
      } else {
        disturbed = middle;
      }
    }
  }
  return Workings::of(world, budget.checkpoint());
}

struct Vote {
  CellPoint shift;
  std::size_t votes = 0;
  std::size_t voters = 0;
};

// How far the workings have moved, by those that `explained` does not account for. Surroundings
// that are found in many places are those of a stream of large ships, or of a wick, and have no
// say.
Vote vote_on_shift(const Workings& before, const Workings& after,
                   std::optional<CellPoint> explained) {
  constexpr std::size_t max_places = 8;
  std::unordered_map<CellPoint, std::size_t, CellPointHash> votes;
  Vote best;
  for (const auto& [hash, places] : before.places) {
    const auto later = after.places.find(hash);
    if (later != after.places.end() && later->second.size() > max_places) continue;
    for (const CellPoint from : places) {
      if (explained && surroundings_of(after.world.cells, from + *explained) == hash) continue;
      ++best.voters;
      if (later == after.places.end()) continue;
      for (const CellPoint to : later->second) ++votes[to - from];
    }
  }
  const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) {
    return std::tuple(vote.second, -std::abs(vote.first.x), -std::abs(vote.first.y), vote.first.x,
                      vote.first.y);
  });
  return most == votes.end() ? best : Vote{most->first, most->second, best.voters};
}

// Whether most agree, and the rest are too few to be a second engine.
bool is_one_engine(const Workings& before, const Workings& after, const Vote& vote) {
  constexpr std::size_t least_engine_cells = 16;
  return vote.votes > 0 && 4 * vote.votes >= 3 * vote.voters &&
         vote_on_shift(before, after, vote.shift).votes < least_engine_cells;
}

// The first of the divisors of `whole` after which is_back(cells, displacement) holds.
template <typename IsBack>
std::optional<Course> least_course(const World& first, const Course& whole, WorkBudget& budget,
                                   IsBack is_back) {
  FarRun run(first, budget);
  const auto [x, y] = whole.displacement;
  for (std::int64_t period = 1, done = 0; period <= whole.period; ++period) {
    const std::int64_t times = whole.period / period;
    if (whole.period % period != 0 || x % times != 0 || y % times != 0) continue;
    if (!run.advance(period - std::exchange(done, period))) break;
    const CellPoint step{x / times, y / times};
    if (is_back(run.engine().snapshot().cells, step))
      return Course{.displacement = step, .period = period};
  }
  return std::nullopt;
}

// The largest group of the cells that have moved by `shift`, with their surroundings.
Cells moved_part(const Workings& before, const Pattern& later, CellPoint shift) {
  Cells moved;
  for (const auto& [hash, places] : before.places) {
    for (const CellPoint at : places) {
      if (surroundings_of(later, at + shift) == hash) moved.push_back({at});
    }
  }
  const std::vector<Cells> groups = groups_of(std::move(moved), working_margin);
  return groups.empty() ? Cells() : *std::ranges::max_element(groups, {}, &Cells::size);
}

WorkingPart part_round(const Cells& core, const World& world, const Course& course) {
  return {world.generation, cropped(world.cells, bounds_of(core).grown(working_margin)),
          static_cast<std::uint64_t>(course.period), course.displacement};
}

// A symmetric soup makes its guns or puffers several at a time. This follows the largest.
WorkingPart one_of_several(const Workings& before, const Workings& after, const Vote& vote,
                           std::int64_t span, WorkBudget& budget) {
  constexpr std::size_t max_engines = 16;
  const World& first = before.world;
  const Cells core = moved_part(before, after.world.cells, vote.shift);
  if (core.empty() || max_engines * vote.votes < vote.voters) return {};
  const auto is_back = [&](const Pattern& later, CellPoint step) {
    return std::ranges::all_of(core, [&](const LiveCell& cell) {
      return surroundings_of(later, cell.at + step) == surroundings_of(first.cells, cell.at);
    });
  };
  const auto course =
      least_course(first, {.displacement = vote.shift, .period = span}, budget, is_back);
  return course ? part_round(core, first, *course) : WorkingPart();
}

// The population may repeat sooner than the workings do, when they come back mirrored, or later,
// when what they make has periods of its own. So they are compared over a multiple of its period,
// and then over each divisor of that.
Identity workings_of(const World& now, std::int64_t population_period, WorkBudget& budget) {
  constexpr std::uint64_t max_cells = 1'000'000;
  Identity found{.grows_steadily = true};
  const std::int64_t span = 12 * population_period;
  FarRun far(now, budget);
  if (!far.advance(std::max<std::int64_t>(span / 2, 512))) return found;
  if (far.engine().stats().population > max_cells) return found;
  const World sampled = far.engine().snapshot();
  const Workings before = at_work(sampled, population_period, budget);
  const World& first = before.world;
  const auto delay = static_cast<std::int64_t>((first.generation - sampled.generation).saturated());
  if (!far.advance(delay + span) || far.engine().stats().population > max_cells) return found;
  const Workings after = Workings::of(far.engine().snapshot(), budget.checkpoint());
  const Vote vote = vote_on_shift(before, after, std::nullopt);
  if (!is_one_engine(before, after, vote)) {
    found.working_part = one_of_several(before, after, vote, span, budget);
    return found;
  }

  const CellPoint shift = vote.shift;
  // Debris from the start does not move along, so some cells are missing at any period.
  const std::size_t alike = before.places_alike_in(after.world.cells, shift);
  const std::uint64_t missing = before.cells_missing_from(after.world.cells, shift);
  const auto is_back = [&](const Pattern& later, CellPoint step) {
    return before.cells_missing_from(later, step) <= 2 * missing + (step == CellPoint{} ? 0 : 20) &&
           50 * before.places_alike_in(later, step) >= 49 * alike;
  };
  const auto course = least_course(first, {.displacement = shift, .period = span}, budget, is_back);
  if (!course) return found;
  found.kind = shift == CellPoint{} ? PatternKind::Gun : PatternKind::Puffer;
  found.period = course->period;
  found.working_part = part_round(moved_part(before, after.world.cells, shift), first, *course);
  if (found.kind == PatternKind::Gun) return found;
  found.displacement = course->displacement;
  found.is_rake = after.objects_at_rest == before.objects_at_rest && after.ships > before.ships;
  return found;
}

}  // namespace

std::optional<Identity> GrowthWatch::examine(const Observation& run, std::int64_t generation,
                                             WorkBudget& budget) {
  const World& start = run.start();
  if (generation < disproved_until_ || !start.topology.is_plane() ||
      start.rule.grid() == Grid::Triangular) {
    return std::nullopt;
  }
  const std::int64_t period = period_of_growth(run.populations());
  if (period == 0) return std::nullopt;
  const auto [generations, has_lasted] = follow_trend(run, period, budget);
  disproved_until_ = generation + generations;
  if (!has_lasted) return std::nullopt;
  return workings_of(run.now(), period, budget);
}

}  // namespace petri::analysis
