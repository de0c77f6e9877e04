#include "analysis/contacts.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "analysis/islands.h"

namespace petri::analysis {
namespace {

Cells cells_within(Cells cells, const CellRect& area) {
  std::erase_if(cells, [&](const LiveCell& cell) { return !area.contains(cell.at); });
  return cells;
}

// The cells of `area` that a generation makes otherwise than `expected` has them.
std::vector<CellPoint> surprises(const Cells& now, const Cells& expected, const CellRect& area,
                                 CycleFinder& stepper, bool is_odd) {
  const Cycle::Phase next = stepper.after({shape_of(now), bounds_of(now).corner()}, is_odd);
  std::unordered_map<CellPoint, int, CellPointHash> differences;
  for (const auto& [at, state] : cells_of(next.shape, next.corner)) differences[at] += state;
  for (const auto& [at, state] : expected) differences[at] -= state;
  std::vector<CellPoint> places;
  for (const auto& [at, difference] : differences) {
    if (difference != 0 && area.contains(at)) places.push_back(at);
  }
  return places;
}

void add_contacts_at(std::set<std::size_t>& contacts, const std::vector<PlacedObject>& objects,
                     std::int64_t generation, CycleFinder& stepper, bool is_odd) {
  const Rule& rule = stepper.rule();
  const int reach = rule.reach();
  const CellRect felt = objects.front().bounds_at(generation).grown(reach);
  const CellRect seen = felt.grown(reach);
  std::vector<Cells> parts;
  Cells now;
  Cells expected;
  Cells own_step;
  for (const PlacedObject& object : objects) {
    parts.push_back(object.cells_within(seen, generation));
    const Cells next = object.cells_within(seen, generation + 1);
    const Cells step = joined_cells(parts.back(), next);
    if (parts.size() == 1) {
      own_step = step;
    } else if (touch(step, cells_within(own_step, bounds_of(step).grown(reach)), rule)) {
      contacts.insert(parts.size() - 1);
    }
    now = joined_cells(std::move(now), parts.back());
    expected = joined_cells(std::move(expected), next);
  }
  if (now.size() == parts.front().size()) return;
  for (const CellPoint place : surprises(now, expected, felt, stepper, is_odd)) {
    const auto has_a_say = [around = CellRect::at(place, {1, 1}).grown(reach)](const Cells& part) {
      return std::ranges::any_of(part,
                                 [&](const LiveCell& cell) { return around.contains(cell.at); });
    };
    if (!has_a_say(parts.front())) continue;
    for (std::size_t other = 1; other < parts.size(); ++other) {
      if (!contacts.contains(other) && has_a_say(parts[other])) contacts.insert(other);
    }
  }
}

}  // namespace

std::vector<std::size_t> contacts_of_first(const std::vector<PlacedObject>& objects,
                                           CycleFinder& stepper, bool from_odd_generation) {
  // A little further than their joint cycle could be followed.
  const std::int64_t most = 4 * CycleFinder::max_period_of(objects.front().cycle->phases[0].shape);
  std::int64_t period = 1;
  for (const PlacedObject& object : objects)
    period = std::min(std::lcm(period, object.cycle->period()), most);
  std::set<std::size_t> contacts;
  for (std::int64_t done = 0; done < period && contacts.size() + 1 < objects.size(); ++done)
    add_contacts_at(contacts, objects, done, stepper, from_odd_generation != (done % 2 != 0));
  return {contacts.begin(), contacts.end()};
}

}  // namespace petri::analysis
