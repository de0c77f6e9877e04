#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "analysis/cycle_finder.h"
#include "analysis/shape.h"
#include "base/checkpoint.h"

namespace petri::analysis {

// Cells that are further apart than this have no neighbour in common.
inline int interaction_reach(const Rule& rule) {
  return 2 * rule.reach();
}

// Joins cells that are within `reach` of each other, across and down. A group that lies across the
// seam of a plain torus comes in one piece, partly off the board. Throws Cancelled.
std::vector<Cells> groups_of(Cells cells, int reach, const Topology& topology = {},
                             const Checkpoint& checkpoint = {});

// Finds what groups of cells do on their own. Each distinct shape is worked out once, and what is
// returned lasts as long as the finder.
class ObjectFinder {
 public:
  ObjectFinder(const Rule& rule, bool odd_generation)
      : rule_(rule), odd_generation_(odd_generation), cycle_finder_(rule) {}

  const Rule& rule() const { return rule_; }
  bool starts_at_odd_generation() const { return odd_generation_; }
  std::size_t shapes_known() const { return cycles_.size() + contacts_.size(); }

  // Null if the group does not repeat.
  const Cycle* cycle_of(const Cells& group);

  // See contacts_of_first.
  const std::vector<std::size_t>& contacts_among(const std::vector<PlacedObject>& objects);

  // Takes a group that repeats apart, as far as the parts do the same without each other: a pair of
  // blocks is two objects, but a block on a table is one. Their corners count from that of the
  // whole.
  const std::vector<PlacedObject>& objects_in(const Cycle& whole);

  // Its work since the last call.
  std::uint64_t take_cell_updates() { return std::exchange(cell_updates_, 0); }

 private:
  using Arrangement = std::vector<std::tuple<const Cycle*, std::int64_t, std::int64_t>>;

  std::vector<PlacedObject> split(const Cycle& whole);
  // Nothing if it does not part between these islands.
  std::vector<PlacedObject> split_between(const Cycle& whole, const std::vector<Cells>& islands);
  bool is_sum_of(const Cycle& whole, const Cells& first, const Cells& second);

  Rule rule_;
  bool odd_generation_;
  CycleFinder cycle_finder_;
  std::unordered_map<Shape, std::optional<Cycle>, ShapeHash> cycles_;
  std::unordered_map<const Cycle*, std::vector<PlacedObject>> objects_;
  std::map<Arrangement, std::vector<std::size_t>> contacts_;
  std::uint64_t cell_updates_ = 0;
};

}  // namespace petri::analysis
