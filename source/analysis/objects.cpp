#include "analysis/objects.h"

#include <algorithm>
#include <bit>

namespace petri::analysis {
namespace {

std::pair<std::int64_t, std::int64_t> reading_order(const LiveCell& cell) {
  return {cell.at.y, cell.at.x};
}

// The cells of a board that are in no group yet.
class UngroupedCells {
 public:
  UngroupedCells(Cells cells, const Topology& topology)
      : cells_(std::move(cells)), topology_(topology) {
    for (LiveCell& cell : cells_) cell.at = on_board(cell.at);
    std::ranges::sort(cells_, {}, reading_order);
  }

  const Cells& all() const { return cells_; }

  // Moves the cells from `start` to `length` cells to its right into `group`.
  void take_run(CellPoint start, std::int64_t length, Cells& group) {
    while (length > 0) {
      const CellPoint from = on_board(start);
      const std::int64_t piece =
          topology_.is_plain_torus() ? std::min(length, topology_.rect().right() - from.x) : length;
      auto cell = std::ranges::lower_bound(cells_, reading_order({from}), {}, reading_order);
      for (; cell != cells_.end() && cell->at.y == from.y && cell->at.x < from.x + piece; ++cell) {
        if (cell->state == 0) continue;
        group.push_back({cell->at - from + start, std::exchange(cell->state, 0)});
      }
      start.x += piece;
      length -= piece;
    }
  }

 private:
  CellPoint on_board(CellPoint cell) const {
    return topology_.is_plain_torus() ? topology_.fold(cell).value_or(cell) : cell;
  }

  Cells cells_;  // One that has been taken has state 0.
  Topology topology_;
};

// The sets of islands to try to take from the rest, the smallest first.
std::vector<std::uint64_t> island_sets(std::size_t islands) {
  constexpr std::size_t few_islands = 8;
  std::vector<std::uint64_t> sets;
  if (islands <= few_islands) {
    for (std::uint64_t set = 1; set + 1 < bit_run(islands, 1); ++set) sets.push_back(set);
  } else if (islands <= 64) {
    for (std::size_t at = 0; at < islands; ++at) sets.push_back(bit_run(at, 1));
  }
  // With many, a pair still finds an object of two islands, such as a beacon.
  for (std::size_t at = 0; islands > few_islands && islands <= 3 * few_islands && at < islands;
       ++at) {
    for (std::size_t other = 0; other < at; ++other)
      sets.push_back(bit_run(at, 1) | bit_run(other, 1));
  }
  std::ranges::stable_sort(sets, {}, [](std::uint64_t set) { return std::popcount(set); });
  return sets;
}

}  // namespace

std::vector<Cells> groups_of(Cells cells, int reach, const Topology& topology,
                             const Checkpoint& checkpoint) {
  const auto total = static_cast<double>(cells.size());
  UngroupedCells ungrouped(std::move(cells), topology);
  std::vector<Cells> groups;
  std::uint64_t done = 0;
  for (const LiveCell& seed : ungrouped.all()) {
    if (seed.state == 0) continue;
    Cells& group = groups.emplace_back();
    ungrouped.take_run(seed.at, 1, group);
    for (std::size_t at = 0; at < group.size(); ++at) {
      if (++done % 2048 == 0) checkpoint.throw_if_stopped(static_cast<double>(done) / total);
      for (int dy = -reach; dy <= reach; ++dy) {
        ungrouped.take_run(group[at].at + CellPoint{-reach, dy}, 2 * reach + 1, group);
      }
    }
  }
  return groups;
}

const Cycle* ObjectFinder::cycle_of(const Cells& group) {
  constexpr double max_area = 1 << 22;
  if (bounds_of(group).size().area() > max_area) return nullptr;
  const auto [entry, is_new] = cycles_.try_emplace(shape_of(group));
  auto& [shape, cycle] = *entry;
  if (is_new) {
    cycle = find_cycle(shape, rule_, odd_generation_);
    cell_updates_ += shape.states.size() * (cycle ? cycle->period() : max_period_of(shape));
  }
  return cycle ? &*cycle : nullptr;
}

const std::vector<PlacedObject>& ObjectFinder::objects_in(const Cycle& whole) {
  const auto [entry, is_new] = objects_.try_emplace(&whole);
  if (is_new) entry->second = split(whole);
  return entry->second;
}

// Islands are too many to try in every combination when there are several large oscillators. Those
// are first parted by all the cells that they ever cover.
std::vector<PlacedObject> ObjectFinder::split(const Cycle& whole) {
  const Cells first = whole.cells_at(0, {});
  if (whole.period() > 1 && !whole.moves()) {
    Cells envelope;
    for (std::int64_t phase = 0; phase < whole.period(); ++phase)
      std::ranges::copy(whole.cells_at(phase, {}), std::back_inserter(envelope));
    const Pattern now = pattern_of(first);
    std::vector<Cells> ranges = groups_of(cells_of(pattern_of(envelope)), interaction_reach(rule_));
    for (Cells& range : ranges) {
      for (auto& [at, state] : range) state = now.state_at(at);
      std::erase_if(range, [](const LiveCell& cell) { return cell.state == 0; });
    }
    std::erase_if(ranges, [](const Cells& range) { return range.empty(); });
    if (auto objects = split_between(whole, ranges); !objects.empty()) return objects;
  }
  std::vector<PlacedObject> objects = split_between(whole, groups_of(first, rule_.reach()));
  if (objects.empty()) objects.push_back({&whole, {}});
  return objects;
}

std::vector<PlacedObject> ObjectFinder::split_between(const Cycle& whole,
                                                      const std::vector<Cells>& islands) {
  for (const std::uint64_t set : island_sets(islands.size())) {
    Cells taken;
    Cells rest;
    for (std::size_t at = 0; at < islands.size(); ++at) {
      Cells& side = (set >> at & 1) != 0 ? taken : rest;
      side.insert(side.end(), islands[at].begin(), islands[at].end());
    }
    if (!is_sum_of(whole, taken, rest)) continue;
    std::vector<PlacedObject> objects;
    for (const Cells* side : {&taken, &rest}) {
      for (const auto& [cycle, corner] : objects_in(*cycle_of(*side)))
        objects.push_back({cycle, bounds_of(*side).corner() + corner});
    }
    return objects;
  }
  return {};
}

bool ObjectFinder::is_sum_of(const Cycle& whole, const Cells& first, const Cells& second) {
  if (cycle_of(first) == nullptr || cycle_of(second) == nullptr) return false;
  for (std::int64_t generation = 1; generation <= whole.period(); ++generation) {
    Cells sum = cycle_of(first)->cells_at(generation, bounds_of(first).corner());
    for (const LiveCell& cell :
         cycle_of(second)->cells_at(generation, bounds_of(second).corner())) {
      sum.push_back(cell);
    }
    if (shape_of(sum) != whole.phases[generation % whole.period()].shape) return false;
  }
  return true;
}

}  // namespace petri::analysis
