#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

enum class PatternKind { StillLife, Oscillator, Spaceship, Dies, Stabilises, Unknown };

// "still life", "oscillator", "spaceship", "dies", "stabilises" or "unknown".
std::string_view kind_name(PatternKind kind);

// What becomes of a pattern. A member that does not apply to the kind is empty.
struct Identity {
  PatternKind kind = PatternKind::Unknown;
  // Of a still life (1), an oscillator, a spaceship, or what stays behind when it stabilises.
  std::optional<std::uint64_t> period;
  // How far a spaceship moves in one period; 0,0 for a still life or an oscillator.
  std::optional<CellPoint> displacement;
  // At which it dies or stabilises, counted on from the world's own generation.
  std::optional<BigCount> generation;
  // The ships that fly off for ever once it has stabilised.
  std::uint64_t escaping_ships = 0;
  // How many generations were looked at.
  std::uint64_t generations_run = 0;

  friend bool operator==(const Identity&, const Identity&) = default;
};

// Runs a copy of the world until its fate is certain, or gives Unknown after a fixed amount of work
// (a few seconds at most). An empty world dies at its own generation. Throws Cancelled.
Identity identify(const World& world, const Checkpoint& checkpoint = {});

// One line for people, with no full stop: "Spaceship of period 4, moving south-east at c/4".
std::string describe(const Identity& identity);

struct CensusEntry {
  // "block", "glider"; or for an object with no well-known name, "14-cell still life".
  std::string name;
  std::uint64_t count = 0;

  friend bool operator==(const CensusEntry&, const CensusEntry&) = default;
};

// Counts the separate objects in the world, the most common first. Whatever is still changing comes
// last, as "unsettled". Throws Cancelled, or an Error if there are too many cells to go through.
std::vector<CensusEntry> census(const World& world, const Checkpoint& checkpoint = {});

}  // namespace petri
