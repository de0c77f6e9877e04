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

LeafRule::LeafRule(const LifeLike& rule) {
  if (rule.counts_eight_neighbours() && !rule.alternates()) {
    counts = rule.transitions(false);
    return;
  }
  for (const bool odd : {false, true}) {
    Diagram& diagram = diagrams[odd ? 1 : 0];
    diagram.output = add_gates(rule.transitions(odd), 8, 0, diagram.gates);
  }
}

}  // namespace petri::hashlife
