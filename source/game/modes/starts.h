#pragma once

#include <cstdint>

#include "life/pattern.h"

namespace petri {

// What a new player sees first, for a torus of any size under Life.
Pattern opening_scene(CellSize board, std::uint64_t seed = 1);

// Rings of soup about 0,0 with the symmetry of a square, which every generation keeps.
Pattern mandala(std::int64_t radius, std::uint64_t seed);

// Small discs of soup, about `spacing` cells apart all over the board. One is at 0,0.
struct Drops {
  std::int64_t spacing = 0;
  std::int64_t radius = 0;
  double density = 0.5;
};
Pattern scattered(const Drops& drops, CellSize board, std::uint64_t seed);

// For WireWorld: a clock in the middle, and wires that branch from it all over the board.
Pattern circuit(CellSize board, std::uint64_t seed);

// Langton's ants, on bare ground.
Pattern ants(CellSize board, std::uint64_t seed);

// Lanes of spaceships, and rows of oscillators, that never meet on a torus of this size.
Pattern armada(CellSize board, std::uint64_t seed);
Pattern garden(CellSize board, std::uint64_t seed);

}  // namespace petri
