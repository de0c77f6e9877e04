#include "analysis/rule_range.h"

#include <bit>
#include <bitset>
#include <cstdint>
#include <set>
#include <tuple>
#include <vector>

#include "life/rules/hensel.h"
#include "life/rules/life_like.h"

namespace petri::analysis {

bool UsedSquares::applies_to(const Rule& rule) {
  const auto* const family = rule.as<LifeLike>();
  return family != nullptr && family->has_terms();
}

void UsedSquares::add(const Shape& group, bool is_odd_generation) {
  const unsigned flipped = rule_.as<LifeLike>()->stores_complement(is_odd_generation) ? 511 : 0;
  // Three cells of each column, which move up as the rows go by.
  std::vector<std::uint8_t> columns(group.width + 2);
  used_[flipped] = true;
  for (int y = -1; y <= group.height; ++y) {
    for (int x = 0; x < group.width; ++x) {
      const bool is_alive_below = y + 1 < group.height && group.state(x, y + 1) == 1;
      columns[x] = columns[x] >> 1 | (is_alive_below ? 4 : 0);
    }
    // Columns take the place of rows in it, which none of these rules can tell.
    unsigned square = 0;
    for (int x = -1; x <= group.width; ++x) {
      square = square >> 3 | columns[x + 1] << 6;
      // A dying cell goes its way whatever is round it.
      const bool is_inside = x >= 0 && x < group.width && y >= 0 && y < group.height;
      if (!is_inside || group.state(x, y) <= 1) used_[square ^ flipped] = true;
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
