#include "analysis/islands.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <utility>

#include "analysis/objects.h"

namespace petri::analysis {
namespace {

// Hexagons are stored as squares, two of whose corners lead to no neighbour.
std::vector<Cells> touching_groups(Cells cells, const Rule& rule) {
  if (rule.grid() != Grid::Hexagonal || rule.reach() > 1)
    return groups_of(std::move(cells), rule.reach());
  constexpr std::array<CellPoint, 6> ways{{{-1, -1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {1, 1}}};
  std::unordered_map<CellPoint, std::uint8_t, CellPointHash> left;
  for (const auto& [at, state] : cells) left[at] = state;
  std::vector<Cells> groups;
  const auto take = [&](CellPoint at) {
    if (const auto cell = left.extract(at)) groups.back().push_back({at, cell.mapped()});
  };
  for (const LiveCell& seed : cells) {
    if (!left.contains(seed.at)) continue;
    groups.emplace_back();
    take(seed.at);
    for (std::size_t done = 0; done < groups.back().size();) {
      const CellPoint from = groups.back()[done++].at;
      for (const CellPoint way : ways) take(from + way);
    }
  }
  return groups;
}

}  // namespace

// Each cell of the first phase has a number, which is handed on to what it touches. Numbers that
// meet are merged.
std::vector<Cells> lasting_islands(const Cycle& whole, const Rule& rule) {
  const Cells first = whole.cells_at(0, {});
  if (whole.period() == 1 && !whole.moves()) return touching_groups(first, rule);
  std::vector<std::size_t> merged_into(first.size());
  std::iota(merged_into.begin(), merged_into.end(), 0);
  const auto root_of = [&](std::size_t number) {
    while (merged_into[number] != number)
      number = merged_into[number] = merged_into[merged_into[number]];
    return number;
  };
  using Numbers = std::unordered_map<CellPoint, std::size_t, CellPointHash>;
  Numbers numbers;
  for (std::size_t at = 0; at < first.size(); ++at) numbers[first[at].at] = at;

  for (std::int64_t phase = 0; phase < whole.period(); ++phase) {
    const auto is_with_first = [&](std::size_t number) { return root_of(number) == root_of(0); };
    if (std::ranges::all_of(merged_into, is_with_first)) return {first};
    Numbers handed_on;
    const Cells next = whole.cells_at(phase + 1, {});
    for (const Cells& group :
         touching_groups(joined_cells(whole.cells_at(phase, {}), next), rule)) {
      std::optional<std::size_t> number;
      for (const LiveCell& cell : group) {
        const auto known = numbers.find(cell.at);
        if (known == numbers.end()) continue;
        if (!number) number = root_of(known->second);
        merged_into[root_of(known->second)] = *number;
      }
      for (const LiveCell& cell : group) handed_on[cell.at] = number.value_or(0);
    }
    numbers.clear();
    for (const LiveCell& cell : next) numbers[cell.at] = handed_on[cell.at];
  }
  for (std::size_t at = 0; at < first.size(); ++at) {
    const std::size_t come_back = root_of(numbers[first[at].at + whole.displacement]);
    merged_into[come_back] = root_of(at);
  }

  std::vector<Cells> islands;
  std::unordered_map<std::size_t, std::size_t> island_of_root;
  for (std::size_t at = 0; at < first.size(); ++at) {
    const auto [entry, is_new] = island_of_root.try_emplace(root_of(at), islands.size());
    if (is_new) islands.emplace_back();
    islands[entry->second].push_back(first[at]);
  }
  return islands;
}

bool touch(const Cells& first, const Cells& second, const Rule& rule) {
  if (first.empty() || second.empty()) return false;
  return touching_groups(joined_cells(first, second), rule).size() !=
         touching_groups(first, rule).size() + touching_groups(second, rule).size();
}

}  // namespace petri::analysis
