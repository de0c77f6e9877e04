#include "analysis/objects.h"

#include <algorithm>
#include <bit>

#include "analysis/contacts.h"
#include "analysis/islands.h"

namespace petri::analysis {
namespace {

// The cells of a board that are in no group yet.
class UngroupedCells {
 public:
  UngroupedCells(Cells cells, const Topology& topology)
      : cells_(std::move(cells)), topology_(topology) {
    if (topology.is_plain_torus()) {
      torus_ = topology.rect();
      for (LiveCell& cell : cells_) cell.at = on_torus(cell.at);
    }
    std::ranges::sort(cells_, [](const LiveCell& a, const LiveCell& b) {
      return a.at.y != b.at.y ? a.at.y < b.at.y : a.at.x < b.at.x;
    });
    for (LiveCell& cell : cells_) {
      if (rows_.empty() || rows_.back().y != cell.at.y) rows_.push_back({cell.at.y, &cell, &cell});
      ++rows_.back().end;
    }
  }

  const Cells& all() const { return cells_; }

  // Moves the cells in `area` into `group`, row by row.
  void take(const CellRect& area, Cells& group) {
    if (torus_.empty() || torus_.contains(area)) return take_on_board(area, {}, group);
    for (std::int64_t y = area.y; y < area.bottom(); ++y) {
      for (CellPoint start{area.x, y}; start.x < area.right();) {
        const CellPoint from = on_torus(start);
        const std::int64_t length = std::min(area.right() - start.x, torus_.right() - from.x);
        take_on_board(CellRect::at(from, {length, 1}), start - from, group);
        start.x += length;
      }
    }
  }

 private:
  // Cells that have been taken from its start are no longer in it.
  struct Row {
    std::int64_t y;
    LiveCell* begin;
    LiveCell* end;
  };

  CellPoint on_torus(CellPoint cell) const { return topology_.fold(cell).value_or(cell); }

  // The first at or below `y`. No two have the same y, so it is no more rows away from the one that
  // was found last than its y is.
  std::vector<Row>::iterator row_from(std::int64_t y) {
    const std::int64_t way = y - rows_[last_row_].y;
    const auto row = std::ranges::lower_bound(
        rows_.begin() + (last_row_ + std::clamp<std::int64_t>(way, -last_row_, 0)),
        rows_.begin() +
            (last_row_ + std::clamp<std::int64_t>(way, 0, std::ssize(rows_) - last_row_)),
        y, {}, &Row::y);
    last_row_ = std::min(row - rows_.begin(), std::ssize(rows_) - 1);
    return row;
  }

  void take_on_board(const CellRect& area, CellPoint offset, Cells& group) {
    for (auto row = row_from(area.y); row != rows_.end() && row->y < area.bottom(); ++row) {
      LiveCell* cell = std::partition_point(
          row->begin, row->end, [&](const LiveCell& other) { return other.at.x < area.x; });
      const bool from_start = cell == row->begin;
      for (; cell != row->end && cell->at.x < area.right(); ++cell) {
        if (cell->state != 0) group.push_back({cell->at + offset, std::exchange(cell->state, 0)});
      }
      if (from_start) row->begin = cell;
    }
  }

  Cells cells_;  // In reading order. One that has been taken has state 0.
  std::vector<Row> rows_;
  std::int64_t last_row_ = 0;
  Topology topology_;
  CellRect torus_;  // Empty on any other board.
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
  Cells group;  // Kept for its room.
  for (const LiveCell& seed : ungrouped.all()) {
    if (seed.state == 0) continue;
    group.clear();
    ungrouped.take(CellRect::at(seed.at, {1, 1}), group);
    for (std::size_t at = 0; at < group.size();) {
      // What is in reach of a close run of cells is one rectangle.
      const CellPoint first = group[at].at;
      CellPoint last = first;
      for (; at < group.size() && group[at].at.y == last.y && group[at].at.x >= last.x &&
             group[at].at.x <= last.x + 2 * reach + 1;
           ++at) {
        if (++done % 2048 == 0) checkpoint.throw_if_stopped(static_cast<double>(done) / total);
        last = group[at].at;
      }
      ungrouped.take(CellRect::at(first, {last.x - first.x + 1, 1}).grown(reach), group);
    }
    groups.push_back(group);
  }
  return groups;
}

const Cycle* ObjectFinder::cycle_of(const Cells& group) {
  constexpr double max_area = 1 << 22;
  if (bounds_of(group).size().area() > max_area) return nullptr;
  const auto [entry, is_new] = cycles_.try_emplace(shape_of(group));
  auto& [shape, cycle] = *entry;
  if (is_new) {
    cycle = cycle_finder_.cycle_of(shape, odd_generation_);
    cell_updates_ +=
        shape.states.size() * (cycle ? cycle->period() : CycleFinder::max_period_of(shape));
  }
  return cycle ? &*cycle : nullptr;
}

const std::vector<std::size_t>& ObjectFinder::contacts_among(
    const std::vector<PlacedObject>& objects) {
  Arrangement arrangement;
  for (const auto& [cycle, corner] : objects) {
    const CellPoint offset = corner - objects.front().corner;
    arrangement.emplace_back(cycle, offset.x, offset.y);
  }
  const auto [entry, is_new] = contacts_.try_emplace(std::move(arrangement));
  if (is_new) entry->second = contacts_of_first(objects, cycle_finder_, odd_generation_);
  return entry->second;
}

const std::vector<PlacedObject>& ObjectFinder::objects_in(const Cycle& whole) {
  const auto [entry, is_new] = objects_.try_emplace(&whole);
  // Splitting adds entries, which spoils iterators but not references.
  std::vector<PlacedObject>& objects = entry->second;
  if (is_new) objects = split(whole);
  return objects;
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
  std::vector<PlacedObject> objects = split_between(whole, lasting_islands(whole, rule_));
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
  const std::vector<PlacedObject> parts{{cycle_of(first), bounds_of(first).corner()},
                                        {cycle_of(second), bounds_of(second).corner()}};
  for (std::int64_t generation = 1; generation <= whole.period(); ++generation) {
    if (shape_of(cells_of(parts, generation)) != whole.phases[generation % whole.period()].shape)
      return false;
  }
  return true;
}

}  // namespace petri::analysis
