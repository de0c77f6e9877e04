#pragma once

namespace petri::packed {

// The most cell updates a second that one thread could reach with Life.
struct Limits {
  // Its rate of vector logic operations, divided by the operations that a generation needs.
  double in_registers = 0;
  // With the loads and stores that the logic needs, but no halos, conversions or cache misses.
  double in_cache = 0;
};

// Measures them, which takes some tens of milliseconds.
Limits limits();

}  // namespace petri::packed
