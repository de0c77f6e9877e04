#include "analysis/rule_range.h"

#include <bit>
#include <set>
#include <tuple>

#include "life/rules/hensel.h"
#include "life/rules/life_like.h"

namespace petri::analysis {

bool UsedSquares::applies_to(const Rule& rule) {
  const auto* const family = rule.as<LifeLike>();
  return family != nullptr &&
         LifeLike(family->as_spelled(), rule.states(), family->neighbourhood()).name() ==
             rule.name();
}

void UsedSquares::add(const Shape& group, bool is_odd_generation) {
  const unsigned flipped = rule_.as<LifeLike>()->stores_complement(is_odd_generation) ? 511 : 0;
  const auto state = [&](int x, int y) {
    return x >= 0 && x < group.width && y >= 0 && y < group.height ? group.state(x, y) : 0;
  };
  used_.set(flipped);
  for (int y = -1; y <= group.height; ++y) {
    unsigned square = 0;
    for (int x = -1; x <= group.width; ++x) {
      square = square >> 1 & 0b011'011'011;
      for (int row = 0; row < 3; ++row) square |= state(x + 1, y + row - 1) == 1 ? 4 << 3 * row : 0;
      // A dying cell goes its way whatever is round it.
      if (state(x, y) <= 1) used_.set(square ^ flipped);
    }
  }
}

std::optional<RuleRange> UsedSquares::totalistic_range() const {
  return rule_.as<LifeLike>()->is_totalistic() ? std::optional(range(false)) : std::nullopt;
}

RuleRange UsedSquares::range(bool has_letters) const {
  const LifeLike& family = *rule_.as<LifeLike>();
  const Neighbourhood neighbourhood = family.neighbourhood();
  const auto kind_of = [&](unsigned square) {
    const bool by_letter = has_letters && neighbourhood == Neighbourhood::Moore;
    return std::tuple(square & centre_bit, std::popcount(square & neighbour_bits(neighbourhood)),
                      by_letter ? hensel_letter(square) : '\0');
  };
  std::set<decltype(kind_of(0))> kinds;
  for (unsigned square = 0; square < 512; ++square) {
    if (used_[square]) kinds.insert(kind_of(square));
  }
  std::bitset<512> fixed;
  for (unsigned square = 0; square < 512; ++square) fixed[square] = kinds.contains(kind_of(square));
  const auto name_of = [&](const std::bitset<512>& alive_next) {
    return LifeLike(alive_next, rule_.states(), neighbourhood).name();
  };
  return {name_of(family.as_spelled() & fixed), name_of(family.as_spelled() | ~fixed)};
}

}  // namespace petri::analysis
