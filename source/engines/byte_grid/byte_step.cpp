#include "engines/byte_grid/byte_step.h"

namespace petri {
namespace {

ByteRule::Kernel byte_kernel_for(const Rule& rule) {
  using enum ByteRule::Kernel;
  if (rule == Rule()) return Conway;
  const auto* const life_like = rule.as<LifeLike>();
  if (life_like == nullptr) return Plain;
  if (!life_like->is_totalistic()) return AnySquare;
  if (life_like->neighbourhood() == Neighbourhood::Moore) return Moore;
  return life_like->neighbourhood() == Neighbourhood::Hexagonal ? Hexagonal : VonNeumann;
}

}  // namespace

ByteRule::ByteRule(const Rule& rule, bool from_odd_generation)
    : source(rule),
      from_odd(from_odd_generation),
      kernel(byte_kernel_for(rule)),
      states(rule.states()) {
  if (kernel == Kernel::Plain) return;
  transitions = &rule.as<LifeLike>()->transitions(from_odd_generation);
  for (int count = 0; count <= 8; ++count) {
    birth[count] = transitions->birth >> count & 1;
    survival_differs[count] = (transitions->birth ^ transitions->survival) >> count & 1;
  }
  for (unsigned square = 0; square < 512; ++square) {
    if (transitions->alive_next[square])
      squares[square >> 4 & 3][square & 15] |= 1U << (square >> 6);
  }
}

std::uint64_t step_plainly(const ByteRule& rule, ByteRows from, ByteRows to, CellSize size) {
  std::uint64_t population = 0;
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) {
      to.row(y)[x] = rule.source.next({from.row(y) + x, from.stride}, rule.from_odd);
      population += to.row(y)[x] != 0 ? 1 : 0;
    }
  }
  return population;
}

}  // namespace petri
