#include "analysis/soup_runner.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/course.h"
#include "analysis/separation.h"
#include "engines/catalogue.h"

namespace petri::analysis {
namespace {

constexpr std::int64_t soup_stride = 48;  // A multiple of the common periods.
constexpr std::int64_t max_soup_generations = 60'000;
constexpr double max_soup_population = 20'000;  // Or twice its area, if that is more.
// Of a soup's cells, a generation at a time. Life's longest soups take half of it.
constexpr double max_soup_work = 3e8;

// Whether the counts end in three runs that are alike.
bool ends_in_repeats(const std::vector<std::uint64_t>& counts) {
  constexpr std::ptrdiff_t longest_run = 24;
  for (std::ptrdiff_t run = 1; run <= longest_run && 3 * run <= std::ssize(counts); ++run) {
    if (std::equal(counts.rbegin(), counts.rbegin() + 2 * run, counts.rbegin() + run)) return true;
  }
  return false;
}

// Those that keep pace with each other are left to be tried.
bool all_keep_clear(const std::vector<PlacedObject>& objects, int reach) {
  std::vector<Course> courses;
  courses.reserve(objects.size());
  for (const auto& [cycle, corner] : objects) courses.push_back(Course::of(*cycle, corner));
  return std::ranges::all_of(courses, [&](const Course& ship) {
    return ship.displacement == CellPoint{} ||
           std::ranges::all_of(courses, [&](const Course& other) {
             return ship.keeps_pace_with(other) || never_meet(ship, other, reach);
           });
  });
}

}  // namespace

void SoupRunner::begin(const Pattern& soup) {
  constexpr std::size_t max_shapes_known = 100'000;
  const Rule rule = finder_.rule();
  if (finder_.shapes_known() > max_shapes_known) {
    finder_ = ObjectFinder(rule, false);
    tally_.forget_cycles();
  }
  generations_ = 0;
  escaped_ = {};
  if (plane_) return plane_->begin(soup);
  engine_ = make_engine({.rule = rule, .cells = soup}, {engine_for_trials()});
}

void SoupRunner::advance(std::int64_t generations, const Checkpoint& checkpoint) {
  generations_ += generations;
  if (plane_) {
    plane_->advance(generations);
    return checkpoint.throw_if_stopped(0);
  }
  advance_fully(*engine_, generations, checkpoint);
}

Cells SoupRunner::cells() {
  if (!plane_) return cells_of(engine_->copy(CellRect::everything()));
  Cells cells;
  cells.reserve(plane_->population());
  plane_->for_each_cell([&](CellPoint at, std::uint8_t state) { cells.push_back({at, state}); });
  return cells;
}

bool SoupRunner::is_only(const std::vector<PlacedObject>& objects, std::int64_t generations) {
  const Pattern copy = plane_ ? Pattern() : engine_->copy(CellRect::everything());
  std::uint64_t expected = 0;
  for (const auto& [cycle, corner] : objects) {
    for (const auto& [at, state] : cycle->cells_at(generations, corner)) {
      if ((plane_ ? plane_->state_at(at) : copy.state_at(at)) != state) return false;
      ++expected;
    }
  }
  return population() == expected;
}

std::optional<std::vector<PlacedObject>> SoupRunner::lasting_objects(int reach,
                                                                     const Checkpoint& checkpoint) {
  if (plane_) escaped_.put_back(*plane_, generations_);
  Separation found = separate(finder_, cells(), reach, {}, checkpoint);
  if (!found.unsettled.empty() || !all_keep_clear(found.objects, interaction_reach(finder_.rule())))
    return std::nullopt;

  // Objects that repeat alone may still disturb each other in another phase.
  std::int64_t period = SoupPlane::step_generations;
  for (const PlacedObject& object : found.objects) {
    period = std::lcm(period, object.cycle->period());
    if (period > max_soup_generations) return std::nullopt;
  }
  advance(period, checkpoint);
  if (!is_only(found.objects, period)) return std::nullopt;
  return std::move(found.objects);
}

void SoupRunner::count(const Pattern& soup, std::uint64_t number, const Checkpoint& checkpoint) {
  const Rule rule = finder_.rule();
  begin(soup);
  const double most_cells = std::max(max_soup_population, 2 * soup.bounds().size().area());
  std::vector<std::uint64_t> populations;
  double work = 0;
  std::int64_t next_try = 0;
  for (int tries = 0; generations_ < max_soup_generations && work < max_soup_work;) {
    if (plane_) escaped_.update(*plane_, finder_, generations_, soup_stride);
    advance(soup_stride, checkpoint);
    populations.push_back(population());
    if (populations.back() == 0) return;
    if (static_cast<double>(populations.back()) > most_cells) break;
    work += static_cast<double>(populations.back()) * soup_stride * rule.reach();
    if (generations_ < next_try || !ends_in_repeats(populations)) continue;

    // After some failures, every other try takes things that lie further apart for one.
    ++tries;
    const int reach = interaction_reach(rule) * (tries > 4 && tries % 2 == 0 ? 3 : 1);
    const std::int64_t tried_at = generations_;
    if (const auto objects = lasting_objects(reach, checkpoint)) {
      for (const PlacedObject& object : *objects) tally_.add(finder_, object, number, tried_at);
      return;
    }
    if ((generations_ - tried_at) % soup_stride != 0) populations.clear();
    next_try = generations_ + generations_ / 8;
  }
  tally_.add_unsettled(number);
  if (generations_ < max_soup_generations) ++overgrown_;
}

}  // namespace petri::analysis
