#include "analysis/escaped_ships.h"

#include <algorithm>
#include <utility>

namespace petri::analysis {
namespace {

// Of any rule that a soup plane runs.
constexpr int ship_interaction_reach = 2;
// Each is compared with all the others.
constexpr std::size_t max_escaped_ships = 64;

}  // namespace

Course EscapedShips::Ship::course(std::int64_t now, std::int64_t end) const {
  Course course = Course::of(*cycle, corner);
  const auto envelope_at = [&](std::int64_t time) {
    const std::int64_t laps = (time - start) / course.period;
    return course.envelope.translated({laps * course.displacement.x, laps * course.displacement.y});
  };
  course.envelope = envelope_at(now).united(envelope_at(end));
  return course;
}

// What is in the area may spread by a cell a generation.
bool EscapedShips::Ship::is_safe_from(const CellRect& area, std::int64_t now,
                                      std::int64_t generations) const {
  const CellRect danger = area.grown(generations + ship_interaction_reach);
  return area.empty() || course(now, now + generations).envelope.intersected(danger).empty();
}

bool EscapedShips::add(Cells cells, const CellRect& rest, ObjectFinder& finder, std::int64_t now,
                       std::int64_t generations) {
  const auto lap_of = [now](const Ship& ship) {
    return ship.course(now, now + ship.cycle->period() - 1);
  };
  for (const Cells& group : groups_of(std::move(cells), ship_interaction_reach)) {
    const Ship ship{finder.cycle_of(group), bounds_of(group).corner(), now};
    if (ship.cycle == nullptr || !ship.cycle->moves() || ships_.size() == max_escaped_ships ||
        !ship.is_safe_from(rest, now, generations)) {
      return false;
    }
    for (const Ship& other : ships_) {
      if (!never_meet(lap_of(ship), lap_of(other), ship_interaction_reach)) return false;
    }
    ships_.push_back(ship);
  }
  return true;
}

void EscapedShips::update(SoupPlane& plane, ObjectFinder& finder, std::int64_t now,
                          std::int64_t generations) {
  const SoupPlane::Extent extent = plane.extent(generations);
  if (!std::ranges::all_of(ships_, [&](const Ship& ship) {
        return ship.is_safe_from(extent.all, now, generations);
      })) {
    return put_back(plane, now);
  }
  if (extent.core == extent.all || ships_.size() == max_escaped_ships || now < next_try_) return;

  Cells strays;
  plane.for_each_cell(
      [&](CellPoint at, std::uint8_t state) {
        strays.push_back({at, state});
      },
      extent.core);
  const std::size_t before = ships_.size();
  if (!add(strays, extent.core, finder, now, generations)) {
    next_try_ = now + now / 16;
    return ships_.resize(before);
  }
  for (const LiveCell& cell : strays) plane.set(cell.at, 0);
}

void EscapedShips::put_back(SoupPlane& plane, std::int64_t now) {
  for (const Ship& ship : ships_) {
    for (const auto& [at, state] : ship.cycle->cells_at(now - ship.start, ship.corner))
      plane.set(at, state);
  }
  ships_.clear();
}

std::uint64_t EscapedShips::population(std::int64_t now) const {
  std::uint64_t total = 0;
  for (const Ship& ship : ships_)
    total += ship.cycle->phases[(now - ship.start) % ship.cycle->period()].shape.population();
  return total;
}

}  // namespace petri::analysis
