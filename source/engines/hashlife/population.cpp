#include "engines/hashlife/population.h"

#include <array>
#include <bit>

#include "base/cpu.h"

namespace petri::hashlife {

std::uint64_t PopulationCounter::saturated(Id id) const {
  if (id == 0) return 0;
  if (id < 0 && store_.holds_bytes()) {
    return std::count_if(store_.leaf(id).byte_row(0), store_.leaf(id).byte_row(Leaf::byte_side),
                         [](std::uint8_t state) { return state != 0; });
  }
  if (id < 0) return count_bits(std::bit_cast<std::array<std::uint64_t, 16>>(store_.leaf(id)));
  Node& node = store_.node(id);
  if (node.population != 0) return node.population;
  for (const Id child : node.children)
    child < 0 ? store_.prefetch_leaf(child) : store_.prefetch_node(child);
  std::uint64_t sum = 0;
  for (const Id child : node.children) {
    if (__builtin_add_overflow(sum, saturated(child), &sum)) sum = UINT64_MAX;
  }
  return node.population = sum;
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
