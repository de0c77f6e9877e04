#include "game/board/editing/lively_rule.h"

#include <fmt/format.h>

#include <random>

#include "engines/catalogue.h"
#include "life/pattern_ops.h"

namespace petri {

bool is_lively(const Rule& rule) {
  constexpr CellSize board{96, 96};
  constexpr int common_periods = 60;
  const auto engine =
      make_engine({rule, Topology::torus(board)}, Soup(0.35, 1), {engine_for_trials(), Workers(1)});
  engine->advance(240, {});
  const Pattern before = engine->snapshot().cells;
  engine->advance(common_periods, {});
  const double changed =
      blended(before, engine->snapshot().cells, Blend::Xor).population().to_double() / board.area();
  return changed > 0.04 && changed < 0.28;
}

// About one in thirty passes.
Rule lively_rule(std::uint64_t seed) {
  std::mt19937_64 dice(seed);
  const auto some_counts = [&](int from) {
    std::string digits;
    for (int count = from; count <= 8; ++count) {
      if (dice() % 5 < 2) digits += static_cast<char>('0' + count);
    }
    return digits;
  };
  while (true) {
    const std::string births = some_counts(2);
    const std::string survivals = some_counts(0);
    const Rule rule = Rule::parse(
        fmt::format("B{}/S{}/C{}", births, survivals, dice() % 4 == 0 ? 3 + dice() % 4 : 2));
    if (rule != Rule() && is_lively(rule)) return rule;
  }
}

}  // namespace petri
