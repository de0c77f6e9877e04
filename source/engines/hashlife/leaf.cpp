#include "engines/hashlife/leaf.h"

#include <algorithm>

namespace petri::hashlife {
namespace {

// The value that decides the squares whose cells above `cell` are those of `square`.
std::uint8_t add_gates(const Transitions& step, int cell, unsigned square,
                       std::vector<LeafRule::Gate>& gates) {
  if (cell < 0) return step.alive_next[square] ? 1 : 0;
  const std::uint8_t if_dead = add_gates(step, cell - 1, square, gates);
  const std::uint8_t if_alive = add_gates(step, cell - 1, square | 1U << cell, gates);
  if (if_dead == if_alive) return if_dead;
  auto gate = std::ranges::find_if(gates, [&](const LeafRule::Gate& known) {
    return known.cell == cell && known.if_dead == if_dead && known.if_alive == if_alive;
  });
  if (gate == gates.end()) {
    gate = gates.insert(gate, {static_cast<std::uint8_t>(cell), if_dead, if_alive});
  }
  return static_cast<std::uint8_t>(gate - gates.begin() + 2);
}

}  // namespace

LeafRule::LeafRule(const Rule& rule) {
  if (rule.is_totalistic() && rule.neighbourhood() == Neighbourhood::Moore) {
    kind = rule == Rule() ? Kind::Conway : Kind::Totalistic;
  }
  for (const bool odd : {false, true}) {
    const Transitions& step = rule.transitions(odd);
    Phase& phase = phases[odd ? 1 : 0];
    if (kind == Kind::General) phase.output = add_gates(step, 8, 0, phase.gates);
    for (int neighbours = 0; neighbours <= 8; ++neighbours) {
      phase.by_total[0][neighbours] = -std::uint64_t{step.birth >> neighbours & 1U};
      phase.by_total[1][neighbours + 1] = -std::uint64_t{step.survival >> neighbours & 1U};
    }
  }
}

}  // namespace petri::hashlife
