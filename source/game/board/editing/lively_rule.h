#pragma once

#include <cstdint>
#include <optional>

#include "life/engine.h"

namespace petri {

// Whether a bounded board neither dies, freezes nor turns to noise, for as long as one would watch.
bool stays_lively(const World& world, const Checkpoint& checkpoint = {});

// A random Life-like or Generations rule under which a small soup has stayed lively.
Rule rule_for_soups(std::uint64_t seed, const Checkpoint& checkpoint = {});

// What rules are tried on: all of a small board, or else the cells round `centre` on a torus.
World trial_board(Engine& engine, CellPoint centre);

struct LivelyRule {
  Rule rule;
  // What the board must be filled with, if its own cells will not do.
  std::optional<Soup> soup;
};

// Such a rule under which this board stays lively. If it is too small for
// that, it gets one that suits a larger board.
LivelyRule lively_rule(const World& board, std::uint64_t seed, const Checkpoint& checkpoint = {});

}  // namespace petri
