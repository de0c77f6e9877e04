#include "engines/hashlife/population.h"

#include <array>
#include <bit>

#include "base/cpu.h"

namespace petri::hashlife {

std::uint64_t PopulationCounter::known(Id id) const {
  if (id >= 0) return store_.node(id).population;
  if (store_.holds_bytes()) {
    return std::count_if(store_.leaf(id).byte_row(0), store_.leaf(id).byte_row(Leaf::byte_side),
                         [](std::uint8_t state) { return state != 0; });
  }
  return count_bits(std::bit_cast<std::array<std::uint64_t, 16>>(store_.leaf(id)));
}

// A few at a time, so that the waits for their children overlap.
void PopulationCounter::count_nodes(std::span<const Id> ids) const {
  constexpr std::size_t nodes_at_once = 16;
  while (!ids.empty()) {
    std::array<Id, nodes_at_once> nodes;
    std::size_t node_count = 0;
    for (; !ids.empty() && node_count < nodes_at_once; ids = ids.subspan(1)) {
      nodes[node_count] = ids.front();
      node_count += store_.node(ids.front()).population == 0 ? 1 : 0;
    }
    std::array<Id, 4 * nodes_at_once> below;
    std::size_t below_count = 0;
    for (const Id id : std::span(nodes.data(), node_count)) {
      for (const Id child : store_.node(id).children) {
        child < 0 ? store_.prefetch_leaf(child) : store_.prefetch_node(child);
        below[below_count] = child;
        below_count += child > 0 ? 1 : 0;
      }
    }
    count_nodes({below.data(), below_count});
    for (const Id id : std::span(nodes.data(), node_count)) {
      std::uint64_t sum = 0;
      for (const Id child : store_.node(id).children) {
        if (__builtin_add_overflow(sum, known(child), &sum)) sum = UINT64_MAX;
      }
      store_.node(id).population = sum;
    }
  }
}

std::uint64_t PopulationCounter::saturated(Id id) const {
  if (id > 0 && store_.node(id).population == 0) count_nodes({&id, 1});
  return known(id);
}

BigCount PopulationCounter::exact(Id id) {
  if (const std::uint64_t count = saturated(id); count != UINT64_MAX) return count;
  if (const auto known = large_.find(id); known != large_.end()) return known->second;
  BigCount sum;
  for (const Id child : store_.node(id).children) sum += exact(child);
  return large_[id] = sum;
}

double PopulationCounter::approximate(Id id) {
  const std::uint64_t count = saturated(id);
  return count != UINT64_MAX ? static_cast<double>(count) : exact(id).to_double();
}

}  // namespace petri::hashlife
