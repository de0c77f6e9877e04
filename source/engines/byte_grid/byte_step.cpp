#include "engines/byte_grid/byte_step.h"

namespace petri {
namespace {

ByteRule::Kernel byte_kernel_for(const Rule& rule) {
  using enum ByteRule::Kernel;
  if (rule == Rule()) return Conway;
  if (!rule.is_totalistic()) return AnySquare;
  if (rule.neighbourhood() == Neighbourhood::Moore) return Moore;
  return rule.neighbourhood() == Neighbourhood::Hexagonal ? Hexagonal : VonNeumann;
}

}  // namespace

ByteRule::ByteRule(const Rule& rule, bool from_odd_generation)
    : kernel(byte_kernel_for(rule)), states(rule.states()) {
  const Transitions& transitions = rule.transitions(from_odd_generation);
  for (int count = 0; count <= 8; ++count) {
    birth[count] = transitions.birth >> count & 1;
    survival_differs[count] = (transitions.birth ^ transitions.survival) >> count & 1;
  }
  for (unsigned square = 0; square < 512; ++square) {
    if (transitions.alive_next[square])
      squares[square >> 4 & 3][square & 15] |= 1U << (square >> 6);
  }
}

}  // namespace petri
