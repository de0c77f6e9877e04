#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "base/big_count.h"
#include "engines/hashlife/node_store.h"

namespace petri::hashlife {

// Counts the cells of squares. Counts below 2^64 stay in the nodes for next time; larger ones last
// as long as the counter, which must not outlive a collection.
class PopulationCounter {
 public:
  explicit PopulationCounter(const NodeStore& store) : store_(store) {}

  BigCount exact(Id id);
  double approximate(Id id);

 private:
  std::uint64_t saturated(Id id) const;
  // For a leaf, or a node that is empty or has been counted.
  std::uint64_t known(Id id) const;
  void count_nodes(std::span<const Id> ids) const;

  const NodeStore& store_;
  std::unordered_map<Id, BigCount> large_;
};

}  // namespace petri::hashlife
