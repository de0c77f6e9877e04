#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/checkpoint.h"
#include "life/world.h"

namespace petri {

enum class PatternKind { StillLife, Oscillator, Spaceship, Gun, Puffer, Dies, Stabilises, Unknown };

// As --json has it: "still life", "gun", "stabilises".
std::string_view kind_name(PatternKind kind);

// A pattern does the same under every rule that has all the births and survivals of `least`, and no
// others than those of `greatest`.
struct RuleRange {
  std::string least;
  std::string greatest;

  friend bool operator==(const RuleRange&, const RuleRange&) = default;
};

// The cells that keep a pattern going, where they lie at one generation, and how they come back.
struct WorkingPart {
  BigCount generation;
  Pattern cells;  // Empty if none is known.
  std::uint64_t period = 1;
  CellPoint displacement;

  friend bool operator==(const WorkingPart&, const WorkingPart&) = default;
};

// What becomes of a pattern. A member that does not apply to the kind is empty.
struct Identity {
  PatternKind kind = PatternKind::Unknown;
  // Of a still life (1), an oscillator, a spaceship, the working part of a gun or puffer, or what
  // stays behind when it stabilises.
  std::optional<std::uint64_t> period;
  // How far a spaceship or puffer moves in one period; 0,0 for a still life or an oscillator.
  std::optional<CellPoint> displacement;
  // At which it dies or stabilises, counted on from the world's own generation.
  std::optional<BigCount> generation;
  // The ships that fly off for ever once it has stabilised.
  std::uint64_t escaping_ships = 0;
  bool is_rake = false;         // A puffer that leaves only ships.
  bool grows_steadily = false;  // Also set if it is Unknown only because no one part does that.
  // How many generations were looked at.
  std::uint64_t generations_run = 0;

  BigCount population;  // As it was given.
  std::optional<std::string> apgcode;
  std::optional<std::string> name;
  // All that an oscillator covers. A spaceship's are as wide and as high as it ever is, and any
  // other's are as it was given.
  CellRect bounds;
  std::optional<double> heat;        // How many cells change in a generation, on average.
  std::optional<double> volatility;  // Of the cells that it ever uses, the share that change.
  // Among isotropic rules, and among those with no letters if its own is one.
  std::optional<RuleRange> rules;
  std::optional<RuleRange> totalistic_rules;
  WorkingPart working_part;  // Of a gun or puffer, or one of several.

  friend bool operator==(const Identity&, const Identity&) = default;
};

// Runs a copy of the world until its fate is known, or gives Unknown after a fixed amount of work
// (a few seconds at most), times `effort`. An empty world dies at its own generation. Throws
// Cancelled.
Identity identify(const World& world, const Checkpoint& checkpoint = {}, double effort = 1);

// The world's cells a generation earlier, if it is a still life, oscillator or spaceship whose
// period shows in a few hundredths of a second.
std::optional<Pattern> previous_phase(const World& world);

// As Life players write it: "c/4", "2c/5", or for a slanting course "(2,1)c/6".
std::string ship_speed(CellPoint way, std::uint64_t period);
// One line for people, with no full stop: "Spaceship of period 4, moving south-east at c/4".
std::string describe(const Identity& identity);
// The rest, a line each: "Name: Glider", "Population: 5", "Apgcode: xq4_153".
std::string particulars(const Identity& identity);

}  // namespace petri
