#pragma once

#include <array>
#include <span>
#include <string_view>

#include "base/geometry.h"
#include "life/pattern.h"

namespace petri {

enum class ClassicKind {
  StillLife,
  Oscillator,
  Spaceship,
  Gun,
  Puffer,
  Methuselah,
  Eater,
  Reflector,  // It comes with a glider on its way in.
  Conduit,    // It comes with a Herschel at its entrance.
  Synthesis,  // Only gliders.
};

// A heading for each kind.
inline constexpr std::array<std::string_view, 10> classic_groups{
    "Still lifes", "Oscillators", "Spaceships", "Guns",     "Puffers",
    "Methuselahs", "Eaters",      "Reflectors", "Conduits", "Syntheses"};

// A well-known pattern of Conway's rule. The tests run each one to prove its figures.
struct ClassicPattern {
  ClassicKind kind;
  std::string_view name;
  std::string_view discoverer;  // Empty if unknown.
  int year;                     // Zero if unknown.
  // The period; of a methuselah or a synthesis, the generation at which it settles; of a conduit,
  // how long a Herschel takes; of a reflector, how closely gliders may follow each other.
  int generations;
  // The cells that it moves in a period along its longer and its shorter axis, whichever way.
  CellPoint travel;
  std::string_view summary;
  std::string_view rle;  // Without a header or the closing '!'.

  bool repeats() const { return kind <= ClassicKind::Spaceship || kind == ClassicKind::Eater; }
};

// In order of kind.
std::span<const ClassicPattern> classic_patterns();

// With its top left at 0,0. Throws an Error if there is none.
Pattern classic_named(std::string_view name);
// Of two states, without a header or the closing '!'.
Pattern cells_of_rle(std::string_view rle);

}  // namespace petri
