#include "analysis/settled.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>

#include "analysis/objects.h"
#include "life/edit.h"
#include "life/pattern_builder.h"
#include "life/pattern_ops.h"

namespace petri::analysis {

std::optional<Settled> Settled::prove(const World& world, std::int64_t max_period,
                                      WorkBudget& budget) {
  Settled settled;
  settled.ash_ = world;
  // A ship is followed on its own, away from its place, which only works where all places are
  // alike.
  if (world.topology.is_plane() && world.rule.grid() != Grid::Triangular &&
      !settled.find_fleets(budget))
    return std::nullopt;
  if (!settled.ash_.cells.empty() && !settled.follow_ash(max_period, budget)) return std::nullopt;
  return settled;
}

std::optional<Settled> Settled::prove_closed(const World& world, std::int64_t max_period,
                                             WorkBudget& budget) {
  Settled settled;
  settled.ash_ = world;
  return settled.follow_ash(max_period, budget) ? std::optional(settled) : std::nullopt;
}

// Takes them out of the ash. False if two may yet meet.
bool Settled::find_fleets(WorkBudget& budget) {
  // Wide enough to hold together the loose parts of a large ship.
  const int fleet_reach = 6 * interaction_reach(ash_.rule);
  constexpr double units_per_cell = 3;
  if (!budget.spend(units_per_cell * ash_.cells.population().to_double())) return false;
  ObjectFinder finder(ash_.rule, ash_.generation.is_odd());
  for (const Cells& group : groups_of(cells_of(ash_.cells), fleet_reach, {}, budget.checkpoint())) {
    const Cycle* cycle = finder.cycle_of(group);
    if (!budget.spend(static_cast<double>(finder.take_cell_updates()) / 64)) return false;
    if (cycle == nullptr || !cycle->moves()) continue;
    fleets_.push_back({*cycle, bounds_of(group).corner()});
    const Course course = Course::of(*cycle, fleets_.back().corner);
    if (!keeps_clear_of_fleets(course)) return false;
    fleet_courses_.push_back(course);
    escaping_ships_ += finder.objects_in(*cycle).size();
  }
  ash_.cells = blended(ash_.cells, fleets_at(0), Blend::Erase);
  return true;
}

bool Settled::follow_ash(std::int64_t max_period, WorkBudget& budget) {
  Observation ash(ash_, budget);
  ash_course_.envelope = ash_.cells.bounds();
  while (ash.generations() < max_period && ash.step()) {
    if (const std::optional<CellPoint> displacement = ash.recurrence()) {
      ash_course_.displacement = *displacement;
      ash_course_.period = ash.generations();
      ash_populations_ = ash.populations();
      if (*displacement != CellPoint{}) ++escaping_ships_;
      return keeps_clear_of_fleets(ash_course_);
    }
    if (!fleets_.empty()) ash_course_.envelope = ash_course_.envelope.united(ash.bounds());
  }
  return false;
}

bool Settled::keeps_clear_of_fleets(const Course& course) const {
  return std::ranges::all_of(fleet_courses_, [&](const Course& other) {
    return never_meet(course, other, interaction_reach(ash_.rule));
  });
}

std::uint64_t Settled::period() const {
  if (!ash_.cells.empty()) return ash_course_.period;
  std::uint64_t period = 1;
  for (const Fleet& fleet : fleets_) period = std::lcm(period, fleet.cycle.phases.size());
  return period;
}

std::optional<Course> Settled::common_course() const {
  constexpr std::int64_t max_period = std::int64_t{1} << 30;
  Course whole = ash_.cells.empty() ? fleet_courses_.front() : ash_course_;
  for (const Course& part : fleet_courses_) {
    if (!part.keeps_pace_with(whole) || whole.period > max_period) return std::nullopt;
    const std::int64_t times = std::lcm(whole.period, part.period) / whole.period;
    whole.period *= times;
    whole.displacement = {whole.displacement.x * times, whole.displacement.y * times};
  }
  return whole;
}

std::uint64_t Settled::population_at(std::int64_t time) const {
  std::uint64_t population = ash_populations_[floor_mod(time, ash_course_.period)];
  for (const Fleet& fleet : fleets_) population += fleet.cycle.cells_at(time, {}).size();
  return population;
}

Pattern Settled::fleets_at(std::int64_t time) const {
  PatternBuilder builder;
  for (const Fleet& fleet : fleets_) {
    for (const auto& [at, state] : fleet.cycle.cells_at(time, fleet.corner)) builder.set(at, state);
  }
  return builder.build();
}

Pattern Settled::cells_at(std::int64_t time, const WorkBudget& budget) const {
  if (ash_.cells.empty()) return fleets_at(time);
  const auto& [envelope, displacement, period] = ash_course_;
  const std::int64_t laps = floor_div(time, period);
  const Pattern ash = budget.advanced(ash_, floor_mod(time, period))
                          .cells.translated({laps * displacement.x, laps * displacement.y});
  return blended(wrapped(ash, ash_.topology), fleets_at(time), Blend::Or);
}

}  // namespace petri::analysis
