#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

// One kind of object, in all its phases and orientations.
struct CensusEntry {
  std::string code;                    // See CanonicalCode.
  std::optional<std::string> apgcode;  // A rule with more than two states has none.
  std::optional<std::string> name;
  std::string description;  // "14-cell still life", "period-3 oscillator".
  std::uint64_t count = 0;
  std::uint64_t period = 1;
  // In one period, as if it flew south-east or nearer to east, since they go all ways.
  CellPoint displacement;
  // One of them, where it lay. In a search it is from the first soup that left one, at that
  // generation.
  Pattern example;
  std::uint64_t soup = 0;
  std::uint64_t generation = 0;

  bool moves() const { return displacement != CellPoint{}; }
  const std::string& label() const { return name ? *name : description; }

  friend bool operator==(const CensusEntry&, const CensusEntry&) = default;
};

struct Census {
  std::vector<CensusEntry> objects;  // The commonest first.
  // In a world, the groups of cells that still change. In a search, the soups that were given up.
  std::uint64_t unsettled = 0;
  // The numbers of the first such soups, in order.
  static constexpr std::size_t max_unsettled_soups = 1000;
  std::vector<std::uint64_t> unsettled_soups;

  std::uint64_t total() const;

  friend bool operator==(const Census&, const Census&) = default;
};

// Counts the separate objects in the world. Throws Cancelled, or an Error if there are too many
// cells to go through.
Census census(const World& world, const Checkpoint& checkpoint = {});

// The cells round the largest group that a census finds no period for, or else the object with the
// longest period. Throws Cancelled.
Pattern restless_part(const World& world, const Checkpoint& checkpoint = {});

// Tables for people, which say where an example of each lies, or which soup left one.
std::string table_of_places(const Census& counted);
std::string table_of_soups(const Census& counted);

}  // namespace petri
