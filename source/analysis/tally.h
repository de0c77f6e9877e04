#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>

#include "analysis/census.h"
#include "analysis/objects.h"

namespace petri::analysis {

// Throws an Error if objects cannot be counted under this rule.
void require_countable(const Rule& rule);

// Counts objects by their canonical codes.
class Tally {
 public:
  // The first of a kind is kept as its example.
  void add(const ObjectFinder& finder, const PlacedObject& object, std::uint64_t soup = 0,
           std::uint64_t generation = 0);
  void add_unsettled(std::uint64_t soup);
  void add(const Census& other);
  // For when the finder is replaced.
  void forget_cycles() { by_cycle_.clear(); }

  Census census() const;

 private:
  std::map<std::string, CensusEntry> by_code_;
  std::unordered_map<const Cycle*, CensusEntry*> by_cycle_;
  Census unsettled_;  // It has no objects.
};

}  // namespace petri::analysis
