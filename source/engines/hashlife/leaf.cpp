#include "engines/hashlife/leaf.h"

#include <algorithm>
#include <memory>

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

int LeafRule::leaf_level(const Rule& rule) {
  return rule.as<LifeLike>() != nullptr && rule.states() == 2 ? Leaf::level : Leaf::byte_level;
}

LeafRule::LeafRule(const Rule& any_rule) {
  if (leaf_level(any_rule) == Leaf::byte_level) {
    fates[0] = std::make_shared<FateCache>(any_rule, false);
    fates[1] = any_rule.alternates() ? std::make_shared<FateCache>(any_rule, true) : fates[0];
    has_diagonals = (any_rule.square_mask() & 0b101000101) != 0;
    return;
  }
  const LifeLike& rule = *any_rule.as<LifeLike>();
  if (rule.counts_eight_neighbours() && rule.transitions(false) == rule.transitions(true)) {
    counts = rule.transitions(false);
    return;
  }
  for (const bool odd : {false, true}) {
    Diagram& diagram = diagrams[odd ? 1 : 0];
    diagram.output = add_gates(rule.transitions(odd), 8, 0, diagram.gates);
  }
}

void advance_leaves(const LeafRule& rule, const LeafSquare& square, int generations, bool from_odd,
                    Leaf& middle) {
  (rule.fates[0] ? advance_byte_leaves : advance_bit_leaves)(rule, square, generations, from_odd,
                                                             middle);
}

}  // namespace petri::hashlife
