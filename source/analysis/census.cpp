#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "analysis/analysis.h"
#include "analysis/object_names.h"
#include "analysis/objects.h"
#include "base/error.h"
#include "base/text.h"

namespace petri {
namespace analysis {
namespace {

class Tally {
 public:
  explicit Tally(const World& world)
      : topology_(world.topology), finder_(world.rule, world.generation.is_odd()) {}

  // Counts the objects in the groups that repeat, and returns the other groups.
  std::vector<Cells> count_groups(Cells cells, int reach, const Checkpoint& checkpoint) {
    std::vector<Cells> groups =
        groups_of(std::move(cells), reach, topology_, checkpoint.stage(0, 0.5));
    std::vector<Cells> unsettled;
    for (std::size_t at = 0; at < groups.size(); ++at) {
      checkpoint.throw_if_stopped(0.5 + 0.5 * static_cast<double>(at) /
                                            static_cast<double>(groups.size()));
      if (const Cycle* cycle = finder_.cycle_of(groups[at])) {
        for (const Cycle* object : finder_.objects_in(*cycle)) ++counts_[object];
      } else {
        unsettled.push_back(std::move(groups[at]));
      }
    }
    return unsettled;
  }

  std::vector<CensusEntry> entries() const {
    const ObjectNames names;
    std::map<std::string, std::uint64_t> by_name;
    for (const auto& [object, count] : counts_) by_name[names.name_of(*object)] += count;
    std::vector<CensusEntry> entries;
    entries.reserve(by_name.size());
    for (const auto& [name, count] : by_name) entries.push_back({name, count});
    std::ranges::stable_sort(entries, std::greater(), &CensusEntry::count);
    return entries;
  }

 private:
  Topology topology_;
  ObjectFinder finder_;
  std::map<const Cycle*, std::uint64_t> counts_;
};

}  // namespace
}  // namespace analysis

std::vector<CensusEntry> census(const World& world, const Checkpoint& checkpoint) {
  if (world.rule.grid() == Grid::Triangular)
    throw Error("a census cannot tell objects apart on a triangular grid");
  constexpr std::uint64_t max_cells = 10'000'000;
  if (world.cells.population() > max_cells) {
    throw Error(fmt::format("a census takes at most {} cells, and these are {}; select a part",
                            format_count(max_cells), format_count(world.cells.population())));
  }
  // In some phases an oscillator falls into pieces that do not repeat alone, so small pieces get a
  // second chance together with those near them.
  constexpr std::size_t max_piece_cells = 100;
  const int reach = analysis::interaction_reach(world.rule);
  analysis::Tally tally(world);
  analysis::Cells pieces;
  std::uint64_t unsettled = 0;
  for (const analysis::Cells& group :
       tally.count_groups(analysis::cells_of(world.cells), reach, checkpoint.stage(0, 0.8))) {
    if (group.size() > max_piece_cells) {
      ++unsettled;
    } else {
      pieces.insert(pieces.end(), group.begin(), group.end());
    }
  }
  unsettled += tally.count_groups(std::move(pieces), 4 * reach, checkpoint.stage(0.8, 1)).size();
  std::vector<CensusEntry> entries = tally.entries();
  if (unsettled != 0) entries.push_back({"unsettled", unsettled});
  return entries;
}

}  // namespace petri
