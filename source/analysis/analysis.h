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

  friend bool operator==(const Identity&, const Identity&) = default;
};

// Runs a copy of the world until its fate is known, or gives Unknown after a fixed amount of work
// (a few seconds at most). An empty world dies at its own generation. Throws Cancelled.
Identity identify(const World& world, const Checkpoint& checkpoint = {});

// The world's cells a generation earlier, if it is a still life, oscillator or spaceship whose
// period shows in a few hundredths of a second.
std::optional<Pattern> previous_phase(const World& world);

// One line for people, with no full stop: "Spaceship of period 4, moving south-east at c/4".
std::string describe(const Identity& identity);
// The rest, a line each: "Name: Glider", "Population: 5", "Apgcode: xq4_153".
std::string particulars(const Identity& identity);

}  // namespace petri
